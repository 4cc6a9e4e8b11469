#include "base/jobs/lease.hpp"

#include <algorithm>

#include "base/jobs/queue.hpp"

namespace vouch::jobs {

Lease::Lease(Queue& queue, Job job) : queue_(queue), job_(std::move(job)) {
  const std::scoped_lock lock(queue_.mutex_);
  queue_.leases_.insert(this);
}

Lease::~Lease() {
  const std::scoped_lock lock(queue_.mutex_);
  queue_.leases_.erase(this);
}

Result<void> Lease::write(const store::Write& rows, Progress progress) {
  const store::Row length{queue_.options().lease.count()};
  if (progress == Progress::kNone) return fenced("UPDATE jobs SET leased_until = now_ms() + ?", length, rows);
  VOUCH_TRY(fenced("UPDATE jobs SET leased_until = now_ms() + ?, failures = 0, lapses = 0", length, rows));
  progressed_ = true;
  return {};
}

Result<void> Lease::complete(const store::Write& rows) {
  VOUCH_TRY(fenced("DELETE FROM jobs", {}, rows));
  completed_ = true;
  return {};
}

// Giving a job up moves its fence, so that a renewal already on its way cannot take it back.
Result<void> Lease::retry_later(const Error& error) {
  const std::int64_t doublings = progressed_ ? 0 : std::min<std::int64_t>(job_.failures, 30);
  const Milliseconds pause =
      std::min(queue_.options().first_retry * (std::int64_t{1} << doublings), queue_.options().longest_retry);
  return fenced(
      "UPDATE jobs SET fence = fence + 1, leased_until = NULL, due_at = now_ms() + ?, failures = failures + 1, "
      "last_error = ?",
      {pause.count(), store::Blob{error.message}}, {});
}

Result<void> Lease::release() {
  return fenced("UPDATE jobs SET fence = fence + 1, leased_until = NULL, due_at = now_ms()", {}, {});
}

// The job's row is changed first, and so stays locked against a new claim until the rows have committed.
Result<void> Lease::fenced(std::string_view change, store::Row parameters, const store::Write& rows) {
  const std::string sql = std::string(change) + " WHERE id = ? AND fence = ?";
  parameters.insert(parameters.end(), {job_.id, job_.fence});
  bool ours = true;
  auto outcome = queue_.database().write([&](store::Transaction& transaction) -> Result<void> {
    ours = VOUCH_TRY(transaction.execute(sql, parameters)) == 1;
    if (!ours) return fail(ErrorCode::kConflict, "the lease on " + job_.id + " has passed to another holder");
    return rows ? rows(transaction) : Result<void>{};
  });
  if (!ours) mark_lost();
  return outcome;
}

void Lease::mark_lost() {
  lost_ = true;
  stop_.request_stop();
}

}  // namespace vouch::jobs
