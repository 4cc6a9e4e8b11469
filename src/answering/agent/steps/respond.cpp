#include "answering/agent/steps/steps.hpp"

namespace vouch::agent::steps {
namespace {

Status final_status(const State& state) {
  if (state.reply) return Status::kAnswered;
  if (state.status == Status::kDegraded) return Status::kDegraded;
  if (state.understanding.intent == Intent::kSmallTalk) return Status::kDeclined;
  if (state.understanding.intent == Intent::kTooVague) return Status::kClarify;
  return Status::kAnswered;
}

}  // namespace

Result<Outcome> respond(const Parts& /*parts*/, const State& state, const graph::Context& /*context*/) {
  return Outcome{.update = {.status = final_status(state)}};
}

}  // namespace vouch::agent::steps
