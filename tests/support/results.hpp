#pragma once

#include <gmock/gmock.h>

#include <ostream>
#include <source_location>
#include <stdexcept>
#include <string>

#include "base/core/result.hpp"

namespace vouch {

inline std::ostream& operator<<(std::ostream& out, const Error& error) {
  return out << "error " << static_cast<int>(error.code) << ": " << error.message;
}

/// The value, or ends the test with the error and the caller's line.
template <typename T>
T must(Result<T> result, std::source_location caller = std::source_location::current()) {
  if (!result) {
    throw std::runtime_error(std::string(caller.file_name()) + ":" + std::to_string(caller.line()) + ": " +
                             result.error().message);
  }
  return *std::move(result);
}

/// Matches a Result that failed with `code`, and whose message holds `words`.
MATCHER_P2(FailsWith, code, words, "") {
  if (arg.has_value()) return false;
  *result_listener << arg.error();
  return arg.error().code == code && arg.error().message.contains(words);
}

}  // namespace vouch
