#include "service/server/admission.hpp"

namespace vouch::server {

Result<Admission::Permit> Admission::enter(Deadline deadline) {
  std::unique_lock lock(mutex_);
  if (free_ > 0) {
    --free_;
    return Permit(this);
  }
  if (waiters_.size() >= queue_)
    return fail(ErrorCode::kOverloaded, "the server is busy and its queue is full; try again shortly");
  Waiter waiter;
  const auto place = waiters_.insert(waiters_.end(), &waiter);
  if (waiter.turn.wait_until(lock, deadline.at(), [&] { return waiter.admitted; })) return Permit(this);
  waiters_.erase(place);
  return fail(ErrorCode::kDeadline, "the request's time ran out while it waited in the queue; try again");
}

std::size_t Admission::waiting() const {
  const std::scoped_lock lock(mutex_);
  return waiters_.size();
}

void Admission::leave() {
  const std::scoped_lock lock(mutex_);
  if (waiters_.empty()) {
    ++free_;
    return;
  }
  waiters_.front()->admitted = true;
  waiters_.front()->turn.notify_one();
  waiters_.pop_front();
}

}  // namespace vouch::server
