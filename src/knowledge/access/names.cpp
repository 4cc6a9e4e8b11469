#include "knowledge/access/names.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "base/text/utf8.hpp"

namespace vouch::access {

Result<void> check_name(std::string_view what, std::string_view name) {
  VOUCH_TRY(text::check_text(what, name, 200));
  if (name.empty()) return fail(ErrorCode::kInvalid, std::format("{} is empty", what));
  if (std::ranges::any_of(name, [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; })) {
    return fail(ErrorCode::kInvalid, std::format("{} holds a control character", what));
  }
  if (name.contains(',') || name.contains("，")) {
    return fail(ErrorCode::kInvalid, std::format("{} \"{}\" holds a comma; give each name by itself", what, name));
  }
  if (text::trim(name) != name) {
    return fail(ErrorCode::kInvalid, std::format("{} \"{}\" begins or ends with a space", what, name));
  }
  return {};
}

std::string join_scopes(std::span<const std::string> scopes) {
  return std::set(scopes.begin(), scopes.end()) | std::views::join_with(',') | std::ranges::to<std::string>();
}

std::vector<std::string> split_scopes(std::string_view joined) {
  return joined | std::views::split(',') | std::ranges::to<std::vector<std::string>>();
}

}  // namespace vouch::access
