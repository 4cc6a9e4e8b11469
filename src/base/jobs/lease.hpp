#pragma once

#include <atomic>
#include <cstdint>
#include <stop_token>

#include "base/jobs/job.hpp"

namespace vouch::jobs {

class Queue;

/// Whether a write takes the job forward, which clears its counts of failures and lapses.
enum class Progress : std::uint8_t { kMade, kNone };

/// The hold on a claimed job. It is renewed in the background for as long as this object lives.
/// Any thread may call any method. Each fails with Conflict, and changes nothing, once the job has another holder.
class Lease {
 public:
  Lease(Queue& queue, Job job);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  const Job& job() const { return job_; }

  /// Commits `rows` only if the job is still ours.
  Result<void> write(const store::Write& rows, Progress progress = Progress::kMade);

  /// The same, and deletes the job in that commit.
  Result<void> complete(const store::Write& rows = {});

  /// Gives the job up, to be due again after a pause that doubles with each failure.
  Result<void> retry_later(const Error& error);

  /// Gives the job up, due at once and with nothing counted against it.
  Result<void> release();

  bool completed() const { return completed_; }

  /// Whether the job has been seen to be no longer ours. It tells our Conflict from one of the rows' own.
  bool lost() const { return lost_; }

 private:
  friend class Queue;

  Result<void> fenced(std::string_view change, store::Row parameters, const store::Write& rows);
  void mark_lost();

  Queue& queue_;
  const Job job_;
  std::stop_source stop_;
  std::atomic<bool> progressed_ = false;
  std::atomic<bool> completed_ = false;
  std::atomic<bool> lost_ = false;
};

}  // namespace vouch::jobs
