#include "base/store/pool.hpp"

namespace vouch::store {

Result<Pool::Loan> Pool::borrow() {
  std::unique_lock lock(mutex_);
  if (!returned_.wait_for(lock, kPatience, [&] { return unlent_ > 0; })) {
    return fail(ErrorCode::kOverloaded, "every connection to the database stayed busy; try again later");
  }
  --unlent_;
  if (!idle_.empty()) {
    Loan loan(idle_.back().release(), {this});
    idle_.pop_back();
    return loan;
  }
  lock.unlock();
  auto opened = open_();
  if (opened) return Loan(opened->release(), {this});
  give_back(nullptr);
  return std::unexpected(opened.error());
}

void Pool::give_back(std::unique_ptr<Connection> connection) {
  const std::scoped_lock lock(mutex_);
  if (connection && connection->healthy() && !connection->in_transaction()) {
    idle_.push_back(std::move(connection));
  } else if (connection) {
    idle_.clear();  // What cut one connection, such as a restart of the server, has most likely cut them all.
  }
  ++unlent_;
  returned_.notify_one();
}

}  // namespace vouch::store
