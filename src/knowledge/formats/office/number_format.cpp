#include "knowledge/formats/office/number_format.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>

#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

using Token = NumberFormat::Token;

constexpr std::size_t kMaxCodeBytes = 512;
constexpr int kSignificantDigits = 15;

bool is_placeholder(const Token& token) { return token.kind == '0' || token.kind == '#' || token.kind == '?'; }

bool has(const std::vector<Token>& tokens, std::string_view kinds) {
  return std::ranges::any_of(tokens, [&](const Token& token) { return kinds.contains(token.kind); });
}

std::string_view take(std::string_view& code, std::size_t size) {
  const std::string_view taken = code.substr(0, size);
  code.remove_prefix(taken.size());
  return taken;
}

std::string_view take_until(std::string_view& code, char closing) {
  const std::string_view inside = take(code, code.find(closing));
  take(code, 1);
  return inside;
}

std::string take_character(std::string_view& code) {
  std::size_t size = 0;
  if (!code.empty()) next_character(code, size);
  return std::string(take(code, size));
}

/// Kinds beyond the format's own letters: 'g' General, 'p' AM/PM, 'e' an exponent, '[' elapsed time, 'c' a condition.
Token take_token(std::string_view& code) {
  const std::string lower = lower_case(code.substr(0, 16));
  const char kind = lower[0];
  if (lower.starts_with("general") || lower.starts_with("g/通用格式"))
    return {'g', std::string(take(code, lower[1] == '/' ? 14 : 7))};
  if (lower.starts_with("am/pm") || lower.starts_with("上午/下午"))
    return {'p', std::string(take(code, kind == 'a' ? 5 : 13))};
  if (lower.starts_with("e+") || lower.starts_with("e-")) return {'e', std::string(take(code, 2))};
  if (std::string_view("ymdhs").contains(kind) || lower.starts_with("aaa")) {
    return {kind, std::string(take(code, lower.find_first_not_of(kind) == lower.npos ? lower.size()
                                                                                     : lower.find_first_not_of(kind)))};
  }
  const std::string character = take_character(code);
  switch (kind) {
    case '"':
      return {'"', std::string(take_until(code, '"'))};
    case '\\':
    case '!':
      return {'"', take_character(code)};
    case '_':  // Padding.
    case '*':
      take_character(code);
      return {'"', ""};
    case '@':
      return {'g', ""};
    case '[': {
      const std::string inside(take_until(code, ']'));
      if (inside.starts_with('$')) return {'"', inside.substr(1, inside.find('-') - 1)};
      if (inside.find_first_of("<>=") == 0) return {'c', inside};
      return !inside.empty() && inside.find_first_not_of("hHmMsS") == inside.npos ? Token{'[', lower_case(inside)}
                                                                                  : Token{'"', ""};
    }
    default:
      return {std::string_view("0#?.,%/;").contains(kind) ? kind : '"', character};
  }
}

bool holds(std::string_view condition, double value) {
  const std::string_view comparison = take(condition, condition.find_first_not_of("<>="));
  const double bound = leading_number<double>(trimmed(condition)).value_or(0);
  return comparison.contains(value < bound ? '<' : value > bound ? '>' : '=');
}

std::string general(double value) {
  std::string text = std::format("{:.{}G}", value, kSignificantDigits);
  if (!text.contains("E-") || std::abs(value) < 1e-9) return text;
  text = std::format("{:.{}f}", value, kSignificantDigits);
  return text.substr(0, text.find_last_not_of('0') + 1);
}

/// Rounds halves away from zero, and as the decimal that was typed: 1.005 becomes 1.01.
std::string fixed(double value, int decimals) {
  const double scale = std::pow(10.0, decimals);
  const double scaled = leading_number<double>(std::format("{:.{}g}", value * scale, kSignificantDigits)).value_or(0);
  return std::format("{:.{}f}", scaled < 1e15 && decimals < 30 ? std::round(scaled) / scale : value, decimals);
}

std::string show_number(std::vector<Token> tokens, double value) {
  const auto exponent = std::ranges::find(tokens, 'e', &Token::kind);
  const auto point = std::ranges::find(tokens.begin(), exponent, '.', &Token::kind);
  const auto decimals = static_cast<int>(std::count_if(point, exponent, is_placeholder));
  if (exponent != tokens.end()) return std::format("{:.{}E}", value, decimals);

  bool after_digits = false;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (token->kind == '%') value *= 100;
    after_digits = is_placeholder(*token) || (after_digits && token->kind == ',');
    if (token->kind != ',' || !after_digits) continue;
    if (token + 1 == tokens.end() || !is_placeholder(token[1])) value /= 1000;
    token->text.clear();
  }
  if (!std::isfinite(value)) return general(value);
  const std::string digits = fixed(value, decimals);
  std::string whole = digits.substr(0, digits.find('.'));
  if (whole == "0" && decimals == 0) whole.clear();
  const auto first = std::find_if(tokens.begin(), point, is_placeholder);
  for (auto token = point; token != first;) {
    if (!is_placeholder(*--token)) continue;
    const std::size_t kept = token == first || whole.empty() ? 0 : whole.size() - 1;
    token->text = whole.empty() ? (token->kind == '0' ? "0" : "") : whole.substr(kept);
    whole.resize(kept);
  }
  std::size_t next = digits.size();
  bool trailing = true;
  for (auto token = tokens.end(); token != point;) {
    if (!is_placeholder(*--token)) continue;
    const char digit = digits[--next];
    trailing = trailing && digit == '0' && token->kind != '0';
    token->text = trailing ? "" : std::string(1, digit);
  }
  if (point != tokens.end()) point->text = whole + (trailing ? "" : ".");

  std::string text;
  for (const Token& token : tokens) text += token.kind == 'g' ? general(value) : token.text;
  return text;
}

}  // namespace

NumberFormat::NumberFormat(std::string_view code) : sections_(1) {
  if (code.empty() || code.size() > kMaxCodeBytes) code = "General";
  while (!code.empty()) {
    Token token = take_token(code);
    if (token.kind == ';') {
      sections_.emplace_back();
    } else if (token.kind == 'c') {
      sections_.back().condition = std::move(token.text);
    } else {
      sections_.back().tokens.push_back(std::move(token));
    }
  }
  if (sections_.size() > 1 && has(sections_.back().tokens, "g") && sections_.back().tokens.back().text.empty()) {
    sections_.pop_back();  // The section for text.
  }
}

std::string_view NumberFormat::built_in(int id) {
  static const std::map<int, std::string_view> kCodes = {{1, "0"},
                                                         {2, "0.00"},
                                                         {3, "0"},
                                                         {4, "0.00"},
                                                         {5, "0;(0)"},
                                                         {6, "0;(0)"},
                                                         {7, "0.00;(0.00)"},
                                                         {8, "0.00;(0.00)"},
                                                         {9, "0%"},
                                                         {10, "0.00%"},
                                                         {11, "0.00E+00"},
                                                         {14, "yyyy-mm-dd"},
                                                         {15, "d-mmm-yy"},
                                                         {16, "d-mmm"},
                                                         {17, "mmm-yy"},
                                                         {18, "h:mm AM/PM"},
                                                         {19, "h:mm:ss AM/PM"},
                                                         {20, "h:mm"},
                                                         {21, "h:mm:ss"},
                                                         {22, "yyyy-mm-dd h:mm"},
                                                         {27, "yyyy年m月"},
                                                         {28, "m月d日"},
                                                         {29, "m月d日"},
                                                         {30, "yyyy-mm-dd"},
                                                         {31, "yyyy年m月d日"},
                                                         {32, "h时mm分"},
                                                         {33, "h时mm分ss秒"},
                                                         {34, "上午/下午h时mm分"},
                                                         {35, "上午/下午h时mm分ss秒"},
                                                         {36, "yyyy年m月"},
                                                         {37, "0;(0)"},
                                                         {38, "0;(0)"},
                                                         {39, "0.00;(0.00)"},
                                                         {40, "0.00;(0.00)"},
                                                         {41, "0"},
                                                         {42, "0"},
                                                         {43, "0.00"},
                                                         {44, "0.00"},
                                                         {45, "mm:ss"},
                                                         {46, "[h]:mm:ss"},
                                                         {47, "mm:ss.0"},
                                                         {48, "0.0E+0"},
                                                         {50, "yyyy年m月"},
                                                         {51, "m月d日"},
                                                         {52, "yyyy年m月"},
                                                         {53, "m月d日"},
                                                         {54, "m月d日"},
                                                         {55, "上午/下午h时mm分"},
                                                         {56, "上午/下午h时mm分ss秒"},
                                                         {57, "yyyy年m月"},
                                                         {58, "m月d日"}};
  const auto code = kCodes.find(id);
  return code == kCodes.end() ? "General" : code->second;
}

std::string NumberFormat::show(double value, bool dates_from_1904) const {
  // Without conditions, the sections are for positive values, negative ones and zero.
  std::size_t index = value < 0 && sections_.size() > 1 ? 1 : value == 0 && sections_.size() > 2 ? 2 : 0;
  bool shows_sign = index == 1;
  if (!sections_[0].condition.empty()) {
    index = 0;
    while (index + 1 < sections_.size() && !sections_[index].condition.empty() &&
           !holds(sections_[index].condition, value))
      ++index;
    shows_sign = has(sections_[index].tokens, "\"") &&
                 std::ranges::any_of(sections_[index].tokens,
                                     [](const Token& token) { return token.text == "-" || token.text == "("; });
  }
  const std::vector<Token>& tokens = sections_[index].tokens;
  if (has(tokens, "ymdhsa[")) return show_date(tokens, value, dates_from_1904).value_or(general(value));
  if (has(tokens, "/") && has(tokens, "?")) return general(value);

  std::string text =
      has(tokens, "g") && tokens.size() == 1 ? general(std::abs(value)) : show_number(tokens, std::abs(value));
  // A format may show that a value is negative only by its colour, which text does not have.
  const bool marked = shows_sign && text.find_first_of("-(") != std::string::npos;
  return value < 0 && !marked && text.find_first_of("123456789") != std::string::npos ? "-" + text : text;
}

}  // namespace vouch::formats
