#pragma once

#include "answering/agent/assistant.hpp"
#include "answering/agent/state.hpp"
#include "base/graph/graph.hpp"

namespace vouch::agent {

/// `parts` is used only when a step runs, so it may be null for a drawing. Throws if the wiring is wrong.
graph::Graph<State> workflow(const Assistant::Parts* parts);

}  // namespace vouch::agent
