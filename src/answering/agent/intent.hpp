#pragma once

#include <string_view>

#include "answering/agent/state.hpp"

namespace vouch::agent {

/// Small talk, a request for a person, or else a question.
Intent intent_of(std::string_view message);

}  // namespace vouch::agent
