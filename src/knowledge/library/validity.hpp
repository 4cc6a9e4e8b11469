#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/core/clock.hpp"
#include "base/store/value.hpp"

namespace vouch::library {

/// Days from `first` to `last`, both included. Empty when `last` is the earlier.
struct Period {
  Date first = Date::min();
  Date last = Date::max();

  bool contains(Date day) const { return first <= day && day <= last; }
  bool operator==(const Period&) const = default;
};

/// When each of a document's revisions is in force, given each one's own period in the order of ingest: on any day it
/// is the last that has started, unless that one has expired.
std::vector<Period> periods_in_force(std::span<const Period> revisions);

/// The last day of a revision whose document may have been superseded. Nothing: it has none.
std::optional<Date> last_day(std::optional<Date> valid_until, std::optional<Date> superseded_on);

/// A revision's period, leaving aside the other revisions of its document.
Period own_period(std::optional<Date> starts_on, std::optional<Date> valid_until, std::optional<Date> superseded_on);

/// A date as a column holds it: days since 1970, or NULL.
store::Value date_value(std::optional<Date> date);
std::optional<Date> date_from(const store::Value& value);

}  // namespace vouch::library
