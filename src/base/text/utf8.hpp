#pragma once

#include <cstddef>
#include <string_view>

#include "base/core/result.hpp"

namespace vouch::text {

/// A range of bytes in some text; `end` is exclusive.
struct Span {
  std::size_t start = 0;
  std::size_t end = 0;

  std::string_view of(std::string_view text) const { return text.substr(start, end - start); }
  bool operator==(const Span&) const = default;
};

/// Invalid: `text` is not UTF-8, or holds NUL. TooLarge: it has more than `max_characters`. The message begins with
/// `what`.
Result<void> check_text(std::string_view what, std::string_view text, std::size_t max_characters);

/// The code point at byte `at`, which is moved past it. Bytes that are not UTF-8 read as U+FFFD.
char32_t next_character(std::string_view text, std::size_t& at);

std::size_t count_characters(std::string_view text);

/// The first or last `count` characters, or all if there are fewer.
std::string_view first_characters(std::string_view text, std::size_t count);
std::string_view last_characters(std::string_view text, std::size_t count);

/// Without white space, of any script, at either end.
Span trim(std::string_view text, Span span);
std::string_view trim(std::string_view text);

}  // namespace vouch::text
