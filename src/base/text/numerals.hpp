#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace vouch::text {

bool is_chinese_numeral(char32_t character);

/// 一百零五 is 105 and 二〇二四 is 2024. Nothing for what only looks like a number, such as 一 alone, 万一 or 一一.
std::optional<std::uint64_t> chinese_numeral(std::u32string_view characters);

/// "two" to "twenty", and the tens. Not "one", which is as often a pronoun.
std::optional<std::uint64_t> english_numeral(std::string_view word);

}  // namespace vouch::text
