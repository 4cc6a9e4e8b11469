#include "base/text/written_dates.hpp"

#include <charconv>
#include <format>
#include <vector>

#include "base/text/numerals.hpp"
#include "base/text/pattern.hpp"

namespace vouch::text {
namespace {

constexpr std::string_view kMonths = "jan feb mar apr may jun jul aug sep oct nov dec ";

std::optional<Date> existing(std::int64_t year, std::int64_t month, std::int64_t day) {
  const auto date = parse_date(std::format("{}-{}-{}", year, month, day));
  return date ? std::optional(*date) : std::nullopt;
}

}  // namespace

const std::string& date_expression() {
  static const std::string kExpression =
      std::format(R"((?:[0-9〇○o零一二三四五六七八九]{{4}} ?年 ?{0} ?月 ?{0} ?[日号]|\d{{4}}[-/.]\d\d?[-/.]\d\d?|)"
                  R"(\d\d?[-/.]\d\d?[-/.]\d{{4}}|{2}(?: of)?[ -]{1},?[ -]\d{{4}}|{1} {2},? \d{{4}}))",
                  "[0-9一二三四五六七八九十]{1,3}",
                  R"((?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|)"
                  R"(oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?)",
                  R"(\d\d?(?:st|nd|rd|th)?)");
  return kExpression;
}

std::optional<std::int64_t> read_number(std::string_view written) {
  if (std::int64_t number = 0; std::from_chars(written.begin(), written.end(), number).ptr == written.end()) {
    return number;
  }
  std::u32string characters;
  for (std::size_t at = 0; at < written.size();) {
    const char32_t character = next_character(written, at);
    characters += character == U'○' || character == U'o' || character == U'0' ? U'〇' : character;
    if (!is_chinese_numeral(characters.back())) return std::nullopt;
  }
  return characters == U"一" ? 1 : chinese_numeral(characters);
}

std::optional<Date> read_date(std::string_view written) {
  static const Pattern kChinesePart("([^年月日号 ]+) ?[年月日号]");
  static const Pattern kDigits(R"(\d+)");
  static const Pattern kMonthName("(?:^|[ -])([a-z]{3})");
  std::vector<std::int64_t> parts;
  for (const Span part : (written.contains("年") ? kChinesePart : kDigits).find_all(written)) {
    parts.push_back(read_number(part.of(written)).value_or(0));
  }
  if (const auto name = kMonthName.find(written); name && parts.size() == 2) {
    return existing(parts[1], static_cast<std::int64_t>(kMonths.find(name->of(written)) / 4 + 1), parts[0]);
  }
  if (parts.size() != 3) return std::nullopt;
  if (parts[0] > 99) return existing(parts[0], parts[1], parts[2]);
  const auto day_first = existing(parts[2], parts[1], parts[0]);
  const auto month_first = existing(parts[2], parts[0], parts[1]);
  if (day_first && month_first && day_first != month_first) return std::nullopt;
  return day_first ? day_first : month_first;
}

}  // namespace vouch::text
