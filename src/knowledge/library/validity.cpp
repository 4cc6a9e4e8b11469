#include "knowledge/library/validity.hpp"

#include <algorithm>
#include <ranges>

namespace vouch::library {

std::vector<Period> periods_in_force(std::span<const Period> revisions) {
  constexpr Period kNever{.first = Date::max(), .last = Date::min()};
  std::vector<Period> periods(revisions.begin(), revisions.end());
  std::optional<Date> replaced_on;
  for (Period& period : periods | std::views::reverse) {
    if (replaced_on && *replaced_on <= period.first) {
      period = kNever;
      continue;
    }
    if (replaced_on) period.last = std::min(period.last, *replaced_on - std::chrono::days(1));
    replaced_on = period.first;
  }
  return periods;
}

std::optional<Date> last_day(std::optional<Date> valid_until, std::optional<Date> superseded_on) {
  if (!superseded_on) return valid_until;
  return std::min(valid_until.value_or(Date::max()), *superseded_on - std::chrono::days(1));
}

Period own_period(std::optional<Date> starts_on, std::optional<Date> valid_until, std::optional<Date> superseded_on) {
  return {starts_on.value_or(Date::min()), last_day(valid_until, superseded_on).value_or(Date::max())};
}

store::Value date_value(std::optional<Date> date) {
  return date ? store::Value(date->time_since_epoch().count()) : store::Value();
}

std::optional<Date> date_from(const store::Value& value) {
  if (value.is_null()) return {};
  return Date(std::chrono::days(value.integer()));
}

}  // namespace vouch::library
