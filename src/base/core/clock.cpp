#include "base/core/clock.hpp"

#include <array>
#include <charconv>
#include <format>

namespace vouch {
namespace {

class SystemClock final : public Clock {
 public:
  Timestamp now() const override { return std::chrono::floor<Milliseconds>(std::chrono::system_clock::now()); }
};

}  // namespace

const Clock& system_clock() {
  static const SystemClock kClock;
  return kClock;
}

std::string format_timestamp(Timestamp time) { return std::format("{:%FT%T}Z", time); }

std::string format_date(Date date) { return std::format("{:%F}", date); }

Result<Date> parse_date(std::string_view text) {
  const auto refusal = [&] {
    return fail(ErrorCode::kInvalid, std::format("\"{}\" is not a date; write it as 2024-05-01", text.substr(0, 40)));
  };
  std::array<unsigned, 3> parts{};
  std::string_view rest = text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::string_view digits = i < 2 ? rest.substr(0, rest.find_first_of("-/.")) : rest;
    const bool fits = i == 0 ? digits.size() == 4 : digits.size() == 1 || digits.size() == 2;
    if (!fits || std::from_chars(digits.begin(), digits.end(), parts[i]).ptr != digits.end()) return refusal();
    rest.remove_prefix(std::min(rest.size(), digits.size() + 1));
  }
  const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(parts[0])), std::chrono::month(parts[1]),
                                         std::chrono::day(parts[2])};
  if (!date.ok()) return refusal();
  return Date(date);
}

}  // namespace vouch
