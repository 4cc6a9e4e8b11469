#pragma once

#include <string>

#include "base/core/result.hpp"
#include "judgement/policy/policy.hpp"

namespace vouch::policy {

/// Applies one file's YAML or JSON to `policy`. A glossary is added to; every other value is replaced.
/// Invalid: with the line and the cause.
Result<void> merge_file(const std::string& text, Policy& policy);

}  // namespace vouch::policy
