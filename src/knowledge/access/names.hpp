#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/result.hpp"

namespace vouch::access {

/// For the name of a user, role, scope, source, kind or jurisdiction: 1 to 200 characters, with no comma, control
/// character or space at either end. Invalid, with `what` first in the message.
Result<void> check_name(std::string_view what, std::string_view name);

/// Checked scopes as one column's value: sorted, distinct and parted by commas.
std::string join_scopes(std::span<const std::string> scopes);
std::vector<std::string> split_scopes(std::string_view joined);

}  // namespace vouch::access
