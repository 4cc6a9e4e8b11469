#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace vouch::text {

enum class Language : std::uint8_t { kEnglish, kChinese };

bool is_han(char32_t character);

/// Chinese where its characters outnumber the other words, so that a code or a name does not change the language.
Language language_of(std::string_view text);

/// Traditional characters become simplified, one for one.
std::string simplify(std::string_view text);

/// The form in which text is compared: simplified, lower case, no full-width forms, and straight apostrophes.
std::string fold(std::string_view text);

}  // namespace vouch::text
