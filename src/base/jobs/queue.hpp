#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string_view>
#include <thread>

#include "base/core/deadline.hpp"
#include "base/jobs/lease.hpp"

namespace vouch::jobs {

struct QueueOptions {
  /// How long after a crash a job waits for a new holder. Shorter, and a brief stall loses the job.
  Milliseconds lease{10'000};
  /// How often an idle worker, or someone waiting for a job, reads the table.
  Milliseconds poll{100};
  /// The pause after a first failure, and the most that it grows to. A job is retried until it succeeds.
  Milliseconds first_retry{1000};
  Milliseconds longest_retry{300'000};
};

/// Does a job's work, which may have been done in part or whole before. Success completes the job and an error retries
/// it later. Once a stop is asked for, or the lease is lost, it should return soon, and what it returns is ignored.
using Handler = std::function<Result<void>(Lease&, std::stop_token)>;

/// Sleeps for `time`, or until a stop is asked for. False if one was.
bool sleep_for(Milliseconds time, const std::stop_token& stop);

/// A process's way to the jobs table. Any thread may call any method. It must outlive its leases.
class Queue {
 public:
  explicit Queue(store::Database& database, QueueOptions options = {});

  store::Database& database() const { return database_; }
  const QueueOptions& options() const { return options_; }

  /// Adds a job that the caller holds from the start. Conflict: the id is taken.
  Result<Job> enqueue_claimed(store::Transaction& transaction, const NewJob& job) const;

  /// The most urgent job of this kind that is due and that nobody holds. It writes nothing when there is none.
  Result<std::optional<Job>> claim_next(std::string_view kind);

  /// This job, whether or not it is due. Nothing if somebody holds it. NotFound: it is complete, or never was.
  Result<std::optional<Job>> claim(std::string_view id);

  /// Runs a claimed job on this thread, then completes, retries or releases it. Success means that it is complete.
  Result<void> run(Job job, const Handler& handler, const std::stop_token& stop = {});

  /// Runs this job here and now, or waits for whoever holds it and takes over if they fail or vanish. Success means
  /// that it is complete. An error of `handler` is returned, and leaves the job for a later try.
  /// Deadline: somebody still held it at `wait_until`.
  Result<void> run_or_wait(std::string_view id, const Handler& handler, const std::stop_token& stop = {},
                           Deadline wait_until = {});

 private:
  friend class Lease;

  Result<std::optional<Job>> take(const store::Value& id, const store::Value& fence);
  static Result<void> run_leased(Lease& lease, const Handler& handler, const std::stop_token& stop);
  Result<void> renew_leases();

  store::Database& database_;
  const QueueOptions options_;
  std::mutex mutex_;  // Guards `leases_`.
  std::set<Lease*> leases_;
  std::jthread renewer_;
};

}  // namespace vouch::jobs
