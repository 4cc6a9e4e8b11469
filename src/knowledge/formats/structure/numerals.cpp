#include "knowledge/formats/structure/numerals.hpp"

#include <unicode/numfmt.h>

#include <map>
#include <memory>

#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

constexpr int kLargestSpelled = 3999;

/// Word's styles, and ICU's numbering system for each.
const std::map<std::string_view, std::string_view> kSystems = {
    {"chineseCounting", "hans"},
    {"chineseCountingThousand", "hans"},
    {"chineseLegalSimplified", "hansfin"},
    {"decimalFullWidth", "fullwide"},
    {"ideographDigital", "hanidec"},
    {"ideographLegalTraditional", "hantfin"},
    {"japaneseCounting", "hans"},
    {"lowerRoman", "romanlow"},
    {"taiwaneseCounting", "hant"},
    {"taiwaneseCountingThousand", "hant"},
    {"upperRoman", "roman"},
};

/// Styles that have one character a number, and no more numbers than these.
const std::map<std::string_view, std::u32string_view> kSeries = {
    {"decimalEnclosedCircle", U"①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"}, {"decimalEnclosedCircleChinese", U"①②③④⑤⑥⑦⑧⑨⑩"},
    {"decimalEnclosedParen", U"⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇"},  {"ideographEnclosedCircle", U"㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩"},
    {"ideographTraditional", U"甲乙丙丁戊己庚辛壬癸"},  {"ideographZodiac", U"子丑寅卯辰巳午未申酉戌亥"},
};

std::string in_system(int number, std::string_view system) {
  thread_local std::map<std::string_view, std::unique_ptr<icu::NumberFormat>> formats;  // Slow to make.
  auto& format = formats[system];
  if (!format) {
    UErrorCode status = U_ZERO_ERROR;
    format.reset(icu::NumberFormat::createInstance(("zh@numbers=" + std::string(system)).c_str(), status));
    if (!format) return std::to_string(number);
    format->setGroupingUsed(false);
  }
  icu::UnicodeString text;
  return format->format(number, text).toUTF8String<std::string>();
}

}  // namespace

std::string numeral(int number, std::string_view style) {
  if (style == "none") return "";
  if (number < 1 || number > kLargestSpelled) return std::to_string(number);
  const auto index = static_cast<std::size_t>(number - 1);
  if (style == "lowerLetter" || style == "upperLetter") {
    std::string letters(index / 26 + 1, static_cast<char>((style == "lowerLetter" ? 'a' : 'A') + index % 26));
    return letters;
  }
  if (const auto system = kSystems.find(style); system != kSystems.end()) return in_system(number, system->second);
  if (const auto series = kSeries.find(style); series != kSeries.end() && index < series->second.size()) {
    std::string text;
    append_character(text, series->second[index]);
    return text;
  }
  return (style == "decimalZero" && number < 10 ? "0" : "") + std::to_string(number);
}

void append_superscript(std::string& text, std::string_view raised) {
  if (is_digit(last_character(text)) && (is_digit(first_character(raised)) || raised.starts_with('-'))) text += '^';
  text += raised;
}

}  // namespace vouch::formats
