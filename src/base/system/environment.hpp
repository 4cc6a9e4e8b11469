#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace vouch::system {

/// Nothing when the variable is unset or empty.
inline std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): Vouch never changes its environment.
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace vouch::system
