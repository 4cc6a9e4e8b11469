#pragma once

#include <string>
#include <string_view>

namespace vouch::formats {

/// A list's `number` in one of Word's styles, such as "lowerRoman" or "chineseCounting". Others give digits.
std::string numeral(int number, std::string_view style);

/// Appends a raised piece of text. "10" and a raised "2" become "10^2", not a hundred and two.
void append_superscript(std::string& text, std::string_view raised);

}  // namespace vouch::formats
