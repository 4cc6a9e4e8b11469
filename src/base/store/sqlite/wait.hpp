#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace vouch::store::sqlite {

/// Calls `ready` until it is true or `limit` has passed. A commit takes well under a millisecond, so the pauses start
/// far shorter than SQLite's own, and grow only as the wait does.
bool wait_until(std::chrono::milliseconds limit, const auto& ready) {
  using std::chrono::microseconds;
  if (ready()) return true;
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    const auto waited = std::chrono::duration_cast<microseconds>(std::chrono::steady_clock::now() - start);
    if (waited >= limit) return false;
    std::this_thread::sleep_for(std::clamp(waited / 16, microseconds(50), microseconds(2000)));
    if (ready()) return true;
  }
}

}  // namespace vouch::store::sqlite
