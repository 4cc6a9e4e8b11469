#pragma once

#include <condition_variable>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>

#include "base/core/deadline.hpp"
#include "base/core/result.hpp"

namespace vouch::server {

/// Lets `limit` requests work at once, and `queue` more wait in the order of their arrival.
/// Any thread may call any method.
class Admission {
  struct Leave {
    void operator()(Admission* admission) const { admission->leave(); }
  };

 public:
  /// A place, which passes to the next in the queue when this ends.
  using Permit = std::unique_ptr<Admission, Leave>;

  Admission(std::size_t limit, std::size_t queue) : free_(limit), queue_(queue) {}

  /// Overloaded, at once: the queue is full. Deadline: no place came free in time.
  Result<Permit> enter(Deadline deadline);

  std::size_t waiting() const;

 private:
  struct Waiter {
    std::condition_variable turn;
    bool admitted = false;
  };

  void leave();

  mutable std::mutex mutex_;  // Guards the rest.
  std::size_t free_;
  const std::size_t queue_;
  std::list<Waiter*> waiters_;
};

}  // namespace vouch::server
