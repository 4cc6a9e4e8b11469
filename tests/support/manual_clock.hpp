#pragma once

#include <atomic>

#include "base/core/clock.hpp"

namespace vouch {

/// A clock that moves only when told to.
class ManualClock final : public Clock {
 public:
  explicit ManualClock(Timestamp start) : now_(start) {}

  Timestamp now() const override { return now_; }
  void advance(Milliseconds time) { now_ = now_.load() + time; }

 private:
  std::atomic<Timestamp> now_;
};

}  // namespace vouch
