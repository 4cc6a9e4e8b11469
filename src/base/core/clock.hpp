#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "base/core/result.hpp"

namespace vouch {

using Milliseconds = std::chrono::milliseconds;
using Timestamp = std::chrono::sys_time<Milliseconds>;
using Date = std::chrono::sys_days;

/// The time of day, handed in so that a test can move it. Leases use the database's clock instead.
class Clock {
 public:
  virtual ~Clock() = default;
  virtual Timestamp now() const = 0;
};

const Clock& system_clock();

/// "2024-05-01T09:30:00.000Z".
std::string format_timestamp(Timestamp time);

/// "2024-05-01".
std::string format_date(Date date);

/// Reads year, month and day in that order, parted by "-", "/" or ".". Other orders are ambiguous and refused.
Result<Date> parse_date(std::string_view text);

}  // namespace vouch
