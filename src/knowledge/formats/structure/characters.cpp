#include "knowledge/formats/structure/characters.hpp"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace vouch::formats {
namespace {

bool is_space(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) ||
         c == 0x2028 || c == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000;
}

/// Controls, the soft hyphen, marks of direction and of no width, and tag characters.
bool is_invisible(char32_t c) {
  return c < ' ' || (c >= 0x7F && c <= 0x9F) || c == 0xAD || c == 0x200B || c == 0x200E || c == 0x200F ||
         (c >= 0x202A && c <= 0x202E) || (c >= 0x2060 && c <= 0x2069) || c == 0xFEFF || (c >= 0xE0000 && c <= 0xE007F);
}

bool is_printable_ascii(char c) { return c > ' ' && c < 0x7F; }

/// Of the "[32m" after an escape character, in text copied from a terminal.
std::size_t colour_code_size(std::string_view text) {
  const std::size_t end = text.find_first_not_of("0123456789;", 1);
  return text.starts_with('[') && end < text.size() && text[end] == 'm' ? end + 1 : 0;
}

std::size_t start_of_last(std::string_view text) {
  std::size_t at = text.size() - 1;
  while (at > 0 && text.size() - at < U8_MAX_LENGTH && U8_IS_TRAIL(text[at])) --at;
  return at;
}

}  // namespace

char32_t next_character(std::string_view text, std::size_t& at) {
  UChar32 character = 0;
  U8_NEXT_OR_FFFD(text, at, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro
  return static_cast<char32_t>(character);
}

char32_t first_character(std::string_view text) {
  std::size_t at = 0;
  return text.empty() ? 0 : next_character(text, at);
}

char32_t last_character(std::string_view text) {
  return text.empty() ? 0 : first_character(text.substr(start_of_last(text)));
}

void append_character(std::string& text, char32_t character) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, character);
  text.append(bytes.data(), length);
}

bool is_wide(char32_t c) {
  return (c >= 0x2E80 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) || (c >= 0xFE30 && c <= 0xFE4F) ||
         (c >= 0xFF01 && c <= 0xFF60) || (c >= 0x20000 && c <= 0x3FFFF);
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size();) width += is_wide(next_character(text, at)) ? 2 : 1;
  return width;
}

std::string clean_line(std::string_view text) {
  std::string line;
  line.reserve(text.size());
  bool spaced = false;
  bool broken = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const char32_t character = next_character(text, at);
    if (is_space(character)) {
      spaced = !line.empty();
      broken = broken || character == '\n';
      continue;
    }
    if (character == '\x1b') at += colour_code_size(text.substr(at));
    if (is_invisible(character)) continue;
    if (spaced && !(broken && is_wide(character) && is_wide(last_character(line)))) line += ' ';
    spaced = broken = false;
    if (is_printable_ascii(text[start])) {
      while (at < text.size() && (is_printable_ascii(text[at]) ||
                                  (text[at] == ' ' && at + 1 < text.size() && is_printable_ascii(text[at + 1])))) {
        ++at;
      }
    }
    line += character == 0xFFFD ? "\uFFFD" : text.substr(start, at - start);
  }
  return line;
}

void join_wrapped(std::string& paragraph, std::string_view line) {
  const auto ends_word_with = [&](std::string_view mark) {
    return paragraph.ends_with(mark) && !paragraph.ends_with(" " + std::string(mark));
  };
  const bool hyphenated = ends_word_with("-") || ends_word_with("–") || ends_word_with("/");
  if (!paragraph.empty() && !hyphenated && !is_wide(last_character(paragraph)) && !is_wide(first_character(line))) {
    paragraph += ' ';
  }
  paragraph += line;
}

bool ends_with_any(std::string_view text, std::u32string_view marks) {
  constexpr std::u32string_view kClosing = U"\"')”’）」』";
  while (!text.empty() && kClosing.contains(last_character(text))) text = text.substr(0, start_of_last(text));
  return marks.contains(last_character(text));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace vouch::formats
