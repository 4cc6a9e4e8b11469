#pragma once

#include <stop_token>
#include <thread>

namespace vouch::system {

/// Turns the first SIGTERM or SIGINT into a request to stop. The same signal again ends the process at once.
/// A process has one at a time.
class StopSignals {
 public:
  StopSignals();
  ~StopSignals();

  std::stop_token token() const { return asked_.get_token(); }

 private:
  std::stop_source asked_;
  std::jthread waiting_;
};

}  // namespace vouch::system
