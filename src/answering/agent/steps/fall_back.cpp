#include <format>

#include "answering/agent/steps/steps.hpp"
#include "base/observe/log.hpp"

namespace vouch::agent::steps {

Outcome search_failed(const State& state, const Error& error) {
  if (error.code == ErrorCode::kDeadline) return {.update = {.failure = "time ran out"}};
  // The cause may name paths and hosts, so it goes to the operator and not to the asker.
  log::error(std::format("the search of {} failed: {}", state.question.run_id, error.message));
  return {.update = {.failure = "the search failed; the log has the cause"}};
}

Result<Outcome> fall_back(const Parts& /*parts*/, const State& /*state*/, const graph::Context& /*context*/) {
  return Outcome{.update = {.status = Status::kDegraded}};
}

}  // namespace vouch::agent::steps
