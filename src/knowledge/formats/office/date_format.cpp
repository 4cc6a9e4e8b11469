#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <format>

#include "knowledge/formats/office/number_format.hpp"

namespace vouch::formats {
namespace {

using Token = NumberFormat::Token;
using namespace std::chrono;

constexpr double kDayAfter9999 = 2'958'466;
constexpr long kMillisecondsADay = 86'400'000;

std::string padded(long number, const Token& token) {
  return std::format("{:0{}}", number, std::min<std::size_t>(token.text.size(), 2));
}

/// "m" is minutes after hours or before seconds, and otherwise the month.
bool is_minutes(const std::vector<Token>& tokens, std::vector<Token>::const_iterator m) {
  const auto is_field = [](const Token& token) { return std::string_view("ymdhs[").contains(token.kind); };
  const auto before = std::find_if(std::make_reverse_iterator(m), tokens.rend(), is_field);
  const auto after = std::find_if(m + 1, tokens.end(), is_field);
  return m->text.size() <= 2 && ((before != tokens.rend() && (before->kind == 'h' || before->kind == '[')) ||
                                 (after != tokens.end() && after->kind == 's'));
}

std::string show_day(const Token& token, sys_days day) {
  static constexpr std::array kWeekdays = {"日", "一", "二", "三", "四", "五", "六"};
  const year_month_day date(day);
  const std::size_t size = token.text.size();
  if (token.kind == 'y') return size <= 2 ? std::format("{:%y}", day) : std::format("{:%Y}", day);
  if (token.kind == 'a') return std::string(size > 3 ? "星期" : "") + kWeekdays[weekday(day).c_encoding()];
  if (size <= 2) return padded(token.kind == 'm' ? unsigned(date.month()) : unsigned(date.day()), token);
  if (token.kind == 'm') return size == 4 ? std::format("{:%B}", day) : std::format("{:%b}", day);
  return size == 3 ? std::format("{:%a}", day) : std::format("{:%A}", day);
}

}  // namespace

std::optional<std::string> show_date(const std::vector<Token>& tokens, double days, bool from_1904) {
  if (!(days >= 0 && days < kDayAfter9999)) return std::nullopt;
  const bool shows_fraction = std::ranges::contains(tokens, '0', &Token::kind);
  const long elapsed = shows_fraction ? std::lround(days * kMillisecondsADay) : std::lround(days * 86'400) * 1000;
  // Excel counts a 29 February 1900 that never was.
  const sys_days epoch = from_1904 ? sys_days(1904y / 1 / 1) : sys_days(1899y / 12 / (days < 61 ? 31 : 30));
  const sys_days day = epoch + std::chrono::days(elapsed / kMillisecondsADay);
  const hh_mm_ss time{milliseconds(elapsed % kMillisecondsADay)};
  const bool twelve_hours = std::ranges::contains(tokens, 'p', &Token::kind);

  std::string text;
  long fraction = time.subseconds().count();
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (token->kind == 'h') {
      text += padded((twelve_hours ? make12(time.hours()) : time.hours()).count(), *token);
    } else if (token->kind == 'm' && is_minutes(tokens, token)) {
      text += padded(time.minutes().count(), *token);
    } else if (token->kind == 's') {
      text += padded(time.seconds().count(), *token);
    } else if (token->kind == '0') {
      text += std::to_string(fraction / 100);
      fraction = fraction % 100 * 10;
    } else if (token->kind == '[') {
      text += padded(elapsed / (token->text[0] == 'h' ? 3'600'000 : token->text[0] == 'm' ? 60'000 : 1000), *token);
    } else if (token->kind == 'p') {
      const std::size_t slash = token->text.find('/');
      text += is_am(time.hours()) ? token->text.substr(0, slash) : token->text.substr(slash + 1);
    } else {
      text += std::string_view("ymda").contains(token->kind) ? show_day(*token, day) : token->text;
    }
  }
  return text;
}

}  // namespace vouch::formats
