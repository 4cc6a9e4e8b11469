#pragma once

#include "answering/agent/state.hpp"
#include "base/graph/node.hpp"

/// The workflow's decisions. Each is a pure function of the state, which holds the policy.
namespace vouch::agent {

graph::Route after_understanding(const State& state);
graph::Route after_evaluating(const State& state, bool time_is_up);
graph::Route after_verifying(const State& state);

/// Why the run answered, escalated or fell back: the reason of the decision that settled it.
std::string decisive_reason(const State& state);

}  // namespace vouch::agent
