#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/core/clock.hpp"
#include "base/store/database.hpp"
#include "base/store/migrations.hpp"

namespace vouch::jobs {

const store::Schema& schema();

struct NewJob {
  std::string id;  ///< Names one piece of work, among all kinds: "embed:" and a revision, say, not just "embed".
  std::string kind;
  std::string payload;
  int priority = 0;       ///< Among the due jobs of a kind, higher goes first.
  Milliseconds delay{0};  ///< From now until it is due, on the database's clock.
};

/// Adds the job with the caller's other rows. While a job of that id exists, even one that is running, it changes
/// nothing. A completed job is deleted.
Result<void> enqueue(store::Transaction& transaction, const NewJob& job);

/// A job as it stood when it was claimed.
struct Job {
  std::string id;
  std::string kind;
  std::string payload;
  std::int64_t fence = 0;     ///< Changes with every claim. Only a write that shows the latest is taken.
  std::int64_t failures = 0;  ///< Attempts that ended in an error since the job last made progress.
  std::int64_t lapses = 0;    ///< Holders that vanished, as in a crash, since it last made progress.
  std::string last_error;
};

namespace detail {

/// The new job's fence, or nothing if its id is taken. With a `lease`, the job starts out held.
Result<std::optional<std::int64_t>> insert(store::Transaction& transaction, const NewJob& job,
                                           std::optional<Milliseconds> lease);

}  // namespace detail
}  // namespace vouch::jobs
