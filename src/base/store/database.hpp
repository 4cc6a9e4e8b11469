#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "base/core/result.hpp"
#include "base/store/value.hpp"

namespace vouch::store {

/// Runs SQL that is written once for SQLite and PostgreSQL: `?` for parameters; BIGINT, DOUBLE PRECISION, TEXT and
/// BYTEA for columns; `now_ms()` for the database's clock. Text must be UTF-8 without NUL.
class Reader {
 public:
  virtual ~Reader() = default;
  virtual Result<Rows> query(std::string_view sql, const Row& parameters = {}) = 0;
};

/// One open write transaction. `query` also serves statements with RETURNING.
/// After any statement fails, the only thing left to do is to return its error.
class Transaction : public Reader {
 public:
  /// The number of rows changed. Conflict: a unique key is taken.
  virtual Result<std::int64_t> execute(std::string_view sql, const Row& parameters = {}) = 0;

  /// The same statement for each row of parameters, without a round trip for each.
  virtual Result<void> execute_each(std::string_view sql, const Rows& parameters) = 0;
};

/// Changes that commit together. It may run on another thread and more than once, so it does nothing but SQL,
/// and assigns rather than appends to what it captures. It must not call the Database.
using Write = std::function<Result<void>(Transaction&)>;

/// The only truth. Any thread may call any method, and any number of processes may share one database.
/// Its own `query` sees everything committed before the call.
class Database : public Reader {
 public:
  /// Every query of `body` sees one and the same committed state.
  virtual Result<void> read(const std::function<Result<void>(Reader&)>& body) = 0;

  /// Commits whole, or not at all when `body` fails; success means that it survives a crash. Concurrent writes may
  /// share one commit, and one's failure does not touch the others. Isolation is only "read committed": settle races
  /// with conditional updates. Storage: the disk is full or read-only. Unavailable: the outcome is not known.
  virtual Result<void> write(const Write& body) = 0;

  /// Leaves nothing that was deleted in the files that this driver keeps; a server's files are its own affair. It takes
  /// time in proportion to the whole database, and writes wait for it.
  virtual Result<void> scrub() { return {}; }
};

}  // namespace vouch::store
