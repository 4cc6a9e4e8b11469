#include "base/jobs/queue.hpp"

#include <condition_variable>
#include <format>

#include "base/observe/log.hpp"
#include "base/store/guarded.hpp"

namespace vouch::jobs {
namespace {

constexpr int kRenewalsPerLease = 4;
constexpr int kCandidates = 8;  // So that workers who race for the first job still each find one.

std::unexpected<Error> stopped(std::string_view id) {
  return fail(ErrorCode::kUnavailable, std::format("{} was interrupted; it will go on from where it stopped", id));
}

}  // namespace

bool sleep_for(Milliseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

Queue::Queue(store::Database& database, QueueOptions options)
    : database_(database), options_(options), renewer_([this](const std::stop_token& stop) {
        while (sleep_for(std::max(options_.lease / kRenewalsPerLease, Milliseconds(1)), stop)) {
          if (const auto renewed = renew_leases(); !renewed) {
            log::warning("leases could not be renewed: " + renewed.error().message);
          }
        }
      }) {}

Result<Job> Queue::enqueue_claimed(store::Transaction& transaction, const NewJob& job) const {
  const auto fence = VOUCH_TRY(detail::insert(transaction, job, options_.lease));
  if (!fence) return fail(ErrorCode::kConflict, "there is already a job " + job.id);
  return Job{.id = job.id, .kind = job.kind, .payload = job.payload, .fence = *fence};
}

Result<std::optional<Job>> Queue::claim_next(std::string_view kind) {
  const store::Rows candidates =
      VOUCH_TRY(database_.query("SELECT id, fence FROM jobs WHERE kind = ? AND due_at <= now_ms() "
                                "AND COALESCE(leased_until, 0) <= now_ms() ORDER BY priority DESC, due_at LIMIT ?",
                                {kind, kCandidates}));
  for (const store::Row& candidate : candidates) {
    if (auto job = VOUCH_TRY(take(candidate[0], candidate[1]))) return job;
  }
  return std::nullopt;
}

Result<std::optional<Job>> Queue::claim(std::string_view id) {
  const store::Rows found =
      VOUCH_TRY(database_.query("SELECT fence, COALESCE(leased_until, 0) <= now_ms() FROM jobs WHERE id = ?", {id}));
  if (found.empty()) return fail(ErrorCode::kNotFound, std::format("there is no job {}", id));
  if (found[0][1].integer() == 0) return std::nullopt;
  return take(id, found[0][0]);
}

Result<std::optional<Job>> Queue::take(const store::Value& id, const store::Value& fence) {
  store::Rows taken;
  VOUCH_TRY(database_.write([&](store::Transaction& transaction) -> Result<void> {
    taken =
        VOUCH_TRY(transaction.query("UPDATE jobs SET fence = fence + 1, leased_until = now_ms() + ?, "
                                    "lapses = lapses + CASE WHEN leased_until IS NULL THEN 0 ELSE 1 END "
                                    "WHERE id = ? AND fence = ? AND COALESCE(leased_until, 0) <= now_ms() "
                                    "RETURNING kind, payload, fence, failures, lapses, last_error",
                                    {options_.lease.count(), id, fence}));
    return {};
  }));
  if (taken.empty()) return std::nullopt;
  const store::Row& row = taken.front();
  return Job{.id = id.text(),
             .kind = row[0].text(),
             .payload = row[1].text(),
             .fence = row[2].integer(),
             .failures = row[3].integer(),
             .lapses = row[4].integer(),
             .last_error = row[5].is_null() ? "" : row[5].blob()};
}

Result<void> Queue::run(Job job, const Handler& handler, const std::stop_token& stop) {
  Lease lease(*this, std::move(job));
  return run_leased(lease, handler, stop);
}

Result<void> Queue::run_leased(Lease& lease, const Handler& handler, const std::stop_token& stop) {
  const std::stop_callback pass_on(stop, [&] { lease.stop_.request_stop(); });
  auto outcome = store::guarded([&] { return handler(lease, lease.stop_.get_token()); });
  if (lease.completed()) return {};
  if (lease.lost()) return fail(ErrorCode::kConflict, lease.job().id + " was taken over by another holder");
  if (stop.stop_requested()) {
    VOUCH_TRY(lease.release());
    return stopped(lease.job().id);
  }
  if (outcome) outcome = lease.complete();
  // If even this cannot be written, the lease lapses and the job is tried again all the same.
  if (!outcome) std::ignore = lease.retry_later(outcome.error());
  return outcome;
}

Result<void> Queue::run_or_wait(std::string_view id, const Handler& handler, const std::stop_token& stop,
                                Deadline wait_until) {
  do {
    auto claimed = claim(id);
    if (!claimed && claimed.error().code == ErrorCode::kNotFound) return {};
    if (auto job = VOUCH_TRY(std::move(claimed))) {
      Lease lease(*this, *std::move(job));
      if (auto outcome = run_leased(lease, handler, stop); outcome || !lease.lost()) return outcome;
    }
    if (wait_until.passed()) return fail(ErrorCode::kDeadline, std::format("{} is still at work elsewhere", id));
  } while (sleep_for(std::min(options_.poll, wait_until.remaining()), stop));
  return stopped(id);
}

Result<void> Queue::renew_leases() {
  std::set<std::pair<std::string, std::int64_t>> held;
  {
    const std::scoped_lock lock(mutex_);
    for (const Lease* lease : leases_) held.emplace(lease->job().id, lease->job().fence);
  }
  if (held.empty()) return {};

  decltype(held) gone;
  VOUCH_TRY(database_.write([&](store::Transaction& transaction) -> Result<void> {
    gone.clear();
    for (const auto& [id, fence] : held) {
      const std::int64_t renewed =
          VOUCH_TRY(transaction.execute("UPDATE jobs SET leased_until = now_ms() + ? WHERE id = ? AND fence = ?",
                                        {options_.lease.count(), id, fence}));
      if (renewed == 0) gone.emplace(id, fence);
    }
    return {};
  }));
  const std::scoped_lock lock(mutex_);
  for (Lease* lease : leases_) {
    if (gone.contains({lease->job().id, lease->job().fence})) lease->mark_lost();
  }
  return {};
}

}  // namespace vouch::jobs
