#pragma once

#include "answering/agent/assistant.hpp"
#include "answering/agent/state.hpp"
#include "base/graph/run.hpp"

namespace vouch::agent {

/// A saved run with the words that it refers to, as far as `reader` may read them now.
Result<Answer> present(store::Reader& database, const graph::Run<State>& run, const access::Principal& reader,
                       Detail detail);

}  // namespace vouch::agent
