#include "base/text/utf8.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <format>

namespace vouch::text {
namespace {

/// Negative for bytes that are not UTF-8.
UChar32 decode(std::string_view text, std::size_t& at) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 character = 0;
  U8_NEXT(bytes, at, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions): inside ICU's macro.
  return character;
}

bool begins_character(char byte) { return !U8_IS_TRAIL(byte); }

}  // namespace

Result<void> check_text(std::string_view what, std::string_view text, std::size_t max_characters) {
  for (std::size_t at = 0, count = 1; at < text.size(); ++count) {
    const std::size_t start = at;
    const UChar32 character = decode(text, at);
    if (character < 0) return fail(ErrorCode::kInvalid, std::format("{} is not valid UTF-8 at byte {}", what, start));
    if (character == 0) return fail(ErrorCode::kInvalid, std::format("{} holds a NUL character", what));
    if (count > max_characters) {
      return fail(ErrorCode::kTooLarge, std::format("{} is longer than {} characters", what, max_characters));
    }
  }
  return {};
}

char32_t next_character(std::string_view text, std::size_t& at) {
  const UChar32 character = decode(text, at);
  return character < 0 ? U'\uFFFD' : static_cast<char32_t>(character);
}

std::size_t count_characters(std::string_view text) { return std::ranges::count_if(text, begins_character); }

std::string_view first_characters(std::string_view text, std::size_t count) {
  std::size_t at = 0;
  for (; count > 0 && at < text.size(); --count) decode(text, at);
  return text.substr(0, at);
}

std::string_view last_characters(std::string_view text, std::size_t count) {
  std::size_t at = text.size();
  while (count > 0 && at > 0) count -= begins_character(text[--at]) ? 1 : 0;
  return text.substr(at);
}

Span trim(std::string_view text, Span span) {
  for (std::size_t at = span.start; at < span.end && u_isUWhiteSpace(decode(text, at));) span.start = at;
  while (span.start < span.end) {
    const std::string_view last = last_characters(span.of(text), 1);
    std::size_t at = 0;
    if (!u_isUWhiteSpace(decode(last, at))) break;
    span.end -= last.size();
  }
  return span;
}

std::string_view trim(std::string_view text) { return trim(text, {0, text.size()}).of(text); }

}  // namespace vouch::text
