#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace vouch::formats {

/// The character at `at`, which moves past it. Bytes that are not UTF-8 give U+FFFD.
char32_t next_character(std::string_view text, std::size_t& at);

/// Zero for an empty text.
char32_t first_character(std::string_view text);
char32_t last_character(std::string_view text);

void append_character(std::string& text, char32_t character);

/// Chinese and its kin, and their punctuation: two columns wide, and written without spaces.
bool is_wide(char32_t character);

inline bool is_digit(char32_t character) { return character >= '0' && character <= '9'; }
inline bool is_lower(char32_t character) { return character >= 'a' && character <= 'z'; }

/// Columns on a terminal.
std::size_t width_of(std::string_view text);

/// One trimmed line of valid UTF-8 without invisible characters. White space becomes one space, or nothing where it is
/// a line break between Chinese characters.
std::string clean_line(std::string_view text);

/// Appends the next line of a wrapped paragraph: with a space, unless Chinese or a hyphen meets the break.
void join_wrapped(std::string& paragraph, std::string_view line);

/// Whether the last character, closing quotes and brackets aside, is one of `marks`.
bool ends_with_any(std::string_view text, std::u32string_view marks);

inline bool ends_sentence(std::string_view text) { return ends_with_any(text, U".!?;。！？；"); }

/// Of ASCII letters only.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);

/// Removes the first line from `text`, and gives it without its "\n".
std::string_view take_line(std::string_view& text);

/// The number that `text` begins with.
template <typename Number = int>
std::optional<Number> leading_number(std::string_view text) {
  Number number{};
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) return std::nullopt;
  return number;
}

}  // namespace vouch::formats
