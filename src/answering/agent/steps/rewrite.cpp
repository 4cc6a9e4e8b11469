#include "answering/agent/steps/steps.hpp"

namespace vouch::agent::steps {

Result<Outcome> rewrite(const Parts& /*parts*/, const State& state, const graph::Context& /*context*/) {
  return Outcome{.update = {.search = state.rounds.back().verdict->untried}};
}

}  // namespace vouch::agent::steps
