#pragma once

#include <algorithm>
#include <chrono>

namespace vouch {

/// A moment by which work must end, on a clock that never steps back. The default never comes.
class Deadline {
 public:
  using TimePoint = std::chrono::steady_clock::time_point;

  Deadline() = default;
  static Deadline after(std::chrono::milliseconds time) { return Deadline(std::chrono::steady_clock::now() + time); }

  bool passed() const { return std::chrono::steady_clock::now() >= at_; }
  TimePoint at() const { return at_; }
  Deadline or_sooner(Deadline other) const { return Deadline(std::min(at_, other.at_)); }

  /// Zero once it has passed.
  std::chrono::milliseconds remaining() const {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::ceil<std::chrono::milliseconds>(std::max(at_, now) - now);
  }

 private:
  explicit Deadline(TimePoint at) : at_(at) {}

  // A century, rather than the clock's end, so that waiting for it cannot overflow.
  TimePoint at_ = TimePoint(std::chrono::years(100));
};

}  // namespace vouch
