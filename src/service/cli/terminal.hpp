#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "base/core/deadline.hpp"
#include "base/core/json.hpp"

namespace vouch::cli {

enum class Exit : std::uint8_t { kDone = 0, kFailed = 1, kWrongUsage = 2 };

/// With every character that could steer a terminal, but line feed and tab, written as \u001b. That is also its form
/// in JSON, whose meaning therefore stays the same.
std::string printable(std::string_view text);

/// The only way to standard output and standard error. Any thread may call any method.
class Terminal {
 public:
  explicit Terminal(bool json) : json_(json) {}

  /// To standard output, in the form asked for. Storage: it could not be written.
  Result<void> result(const Json& value, std::string (*describe)(const Json&));

  /// To standard output, in either form.
  Result<void> print(std::string_view lines);

  /// To standard error. Lines that come too fast are dropped.
  void progress(std::string_view line);

  /// To standard error.
  void complain(std::string_view message);

  /// Complains, and in JSON makes the error the result too.
  void error(const Error& error);

  /// The same, for arguments or settings that are wrong.
  Exit refuse(const Error& cause) {
    error(cause);
    return Exit::kWrongUsage;
  }

 private:
  void clear_progress();

  const bool json_;
  std::mutex mutex_;  // Guards the rest.
  Deadline quiet_until_ = Deadline::after(std::chrono::milliseconds(500));
  bool progress_shown_ = false;
};

}  // namespace vouch::cli
