#pragma once

#include <memory>
#include <mutex>

#include "base/core/result.hpp"

namespace vouch::app {

/// A part that is made once, by the first thread to need it. A failure is not remembered.
template <typename T>
class Lazy {
 public:
  /// `make` gives a Result of a unique_ptr.
  Result<T*> get(const auto& make) {
    const std::scoped_lock lock(mutex_);
    if (!made_) made_ = VOUCH_TRY(make());
    return made_.get();
  }

  /// Null if nobody has needed it yet.
  T* if_made() {
    const std::scoped_lock lock(mutex_);
    return made_.get();
  }

 private:
  std::mutex mutex_;
  std::unique_ptr<T> made_;
};

}  // namespace vouch::app
