#pragma once

#include <condition_variable>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "base/store/connection.hpp"

namespace vouch::store::sqlite {

/// A process's one way to write. The first caller to arrive commits for all who are waiting by then, so they share one
/// sync of the disk, and a caller who is alone does its own work on its own thread.
class Writer {
 public:
  /// `turnstile` is a descriptor, which it will close, of a file that every process on this database opens.
  Writer(std::unique_ptr<Connection> connection, int turnstile)
      : connection_(std::move(connection)), turnstile_(turnstile) {}
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer();

  Result<void> write(const Write& body);

 private:
  struct Request {
    const Write* body;
    Result<void> outcome;
    bool done = false;
    std::condition_variable wake;
  };

  Result<void> begin();
  Result<void> commit_together(std::span<Request* const> group);
  void commit(std::span<Request* const> group);

  const std::unique_ptr<Connection> connection_;  // Used only by the caller at the front of the queue.
  const int turnstile_;
  std::mutex mutex_;  // Guards the queue, and each request's `done`.
  std::vector<Request*> queue_;
};

}  // namespace vouch::store::sqlite
