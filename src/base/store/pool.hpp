#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "base/store/connection.hpp"

namespace vouch::store {

/// Lends at most `size` connections at a time, opening them when they are first needed.
class Pool {
 public:
  using Open = std::function<Result<std::unique_ptr<Connection>>()>;
  struct GiveBack {
    Pool* pool;
    void operator()(Connection* connection) const { pool->give_back(std::unique_ptr<Connection>(connection)); }
  };
  using Loan = std::unique_ptr<Connection, GiveBack>;

  Pool(std::size_t size, Open open) : open_(std::move(open)), unlent_(size) {}

  /// Overloaded: none came free in time.
  Result<Loan> borrow();

 private:
  void give_back(std::unique_ptr<Connection> connection);

  const Open open_;
  std::mutex mutex_;  // Guards everything below.
  std::condition_variable returned_;
  std::size_t unlent_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace vouch::store
