#include "base/jobs/job.hpp"

#include <random>

namespace vouch::jobs {
namespace {

/// An id may be used again once its job is complete. Were fences to start from one each time, a stalled holder of the
/// old job could pass for the holder of the new.
std::int64_t first_fence() {
  thread_local std::random_device device;
  return std::uniform_int_distribution<std::int64_t>(0, std::int64_t{1} << 62)(device);
}

}  // namespace

const store::Schema& schema() {
  // `leased_until` is NULL while nobody holds the job. It is in no index, because every saved step changes it.
  static const store::Schema schema{"jobs",
                                    {{R"(CREATE TABLE jobs (
                                           id TEXT PRIMARY KEY,
                                           kind TEXT NOT NULL,
                                           payload TEXT NOT NULL,
                                           priority BIGINT NOT NULL,
                                           due_at BIGINT NOT NULL,
                                           fence BIGINT NOT NULL,
                                           leased_until BIGINT,
                                           failures BIGINT NOT NULL DEFAULT 0,
                                           lapses BIGINT NOT NULL DEFAULT 0,
                                           last_error BYTEA))",
                                      "CREATE INDEX jobs_by_urgency ON jobs (kind, priority DESC, due_at)"}}};
  return schema;
}

Result<void> enqueue(store::Transaction& transaction, const NewJob& job) {
  VOUCH_TRY(detail::insert(transaction, job, std::nullopt));
  return {};
}

Result<std::optional<std::int64_t>> detail::insert(store::Transaction& transaction, const NewJob& job,
                                                   std::optional<Milliseconds> lease) {
  const std::int64_t fence = first_fence();
  const std::int64_t added =
      VOUCH_TRY(transaction.execute("INSERT INTO jobs (id, kind, payload, priority, due_at, fence, leased_until) "
                                    "VALUES (?, ?, ?, ?, now_ms() + ?, ?, now_ms() + ?) ON CONFLICT (id) DO NOTHING",
                                    {job.id, job.kind, job.payload, job.priority, job.delay.count(), fence,
                                     lease ? store::Value(lease->count()) : store::Value()}));
  return added == 1 ? std::optional(fence) : std::nullopt;
}

}  // namespace vouch::jobs
