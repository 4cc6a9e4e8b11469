#include "base/store/sqlite/writer.hpp"

#include <sys/file.h>
#include <unistd.h>

#include "base/store/sqlite/wait.hpp"

namespace vouch::store::sqlite {
namespace {

/// After this a writer goes round the turnstile, so that a process suspended in it slows the others but stops none.
constexpr std::chrono::milliseconds kTurnstilePatience{100};

}  // namespace

Writer::~Writer() { close(turnstile_); }

Result<void> Writer::write(const Write& body) {
  Request mine{.body = &body};
  std::unique_lock lock(mutex_);
  queue_.push_back(&mine);
  mine.wake.wait(lock, [&] { return mine.done || queue_.front() == &mine; });
  if (mine.done) return std::move(mine.outcome);

  lock.unlock();
  const auto begun = begin();
  lock.lock();
  const std::vector<Request*> group = queue_;
  lock.unlock();
  if (begun) {
    commit(group);
  } else {
    for (Request* request : group) request->outcome = begun;
  }

  lock.lock();
  queue_.erase(queue_.begin(), queue_.begin() + std::ssize(group));
  for (Request* request : group) {
    request->done = true;
    request->wake.notify_one();
  }
  if (!queue_.empty()) queue_.front()->wake.notify_one();
  return std::move(mine.outcome);
}

// SQLite's lock goes to whoever asks at the right moment, which is nearly always the process that has just let it go.
// So a process holds the turnstile while it waits for the lock, and the last writer cannot ask again until it is in.
Result<void> Writer::begin() {
  wait_until(kTurnstilePatience, [&] { return flock(turnstile_, LOCK_EX | LOCK_NB) == 0; });
  auto begun = connection_->command("BEGIN IMMEDIATE");
  flock(turnstile_, LOCK_UN);
  return begun;
}

void Writer::commit(std::span<Request* const> group) {
  if (group.size() == 1) {
    group.front()->outcome = connection_->commit(*group.front()->body);
  } else if (!commit_together(group)) {
    // One write took the whole transaction with it, as by filling the disk. Each now stands or falls alone.
    connection_->roll_back();
    for (Request* request : group) {
      request->outcome = begin().and_then([&] { return connection_->commit(*request->body); });
    }
  }
}

Result<void> Writer::commit_together(std::span<Request* const> group) {
  for (Request* request : group) {
    VOUCH_TRY(connection_->command("SAVEPOINT one_write"));
    request->outcome = connection_->apply(*request->body);
    if (!request->outcome) VOUCH_TRY(connection_->command("ROLLBACK TO one_write"));
    VOUCH_TRY(connection_->command("RELEASE one_write"));
  }
  return connection_->command("COMMIT");
}

}  // namespace vouch::store::sqlite
