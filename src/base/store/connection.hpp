#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>

#include "base/store/database.hpp"

namespace vouch::store {

/// How long to wait for a lock or a connection that somebody else holds.
inline constexpr std::chrono::seconds kPatience{30};

/// Prepared statements that a connection keeps. Past it they are all dropped, so generated SQL cannot pile up.
inline constexpr std::size_t kMaxStatements = 512;

/// What the drivers' connections have in common. One thread uses it at a time.
class Connection : public Transaction {
 public:
  Result<Rows> query(std::string_view sql, const Row& parameters = {}) final;
  Result<std::int64_t> execute(std::string_view sql, const Row& parameters = {}) final;
  Result<void> execute_each(std::string_view sql, const Rows& parameters) final;

  /// A statement with no parameters and no result.
  Result<void> command(std::string_view sql);

  /// Runs `body` in the transaction that is open. It fails if `body` fails, throws, or ignores a failed statement.
  Result<void> apply(const Write& body);

  /// Applies `body` and commits the transaction that is open, or rolls it back.
  Result<void> commit(const Write& body);

  /// Ends the open transaction, if there is one.
  void roll_back();

  virtual bool in_transaction() const = 0;

  /// False once it is of no more use, and should be closed.
  virtual bool healthy() const { return true; }

 protected:
  struct Reply {
    Rows rows;
    std::int64_t changed = 0;
  };

  /// Runs the statement once for each row of parameters.
  virtual Result<Reply> run(std::string_view sql, std::span<const Row> batch) = 0;

  static Error wrong_parameter_count(std::string_view sql);

 private:
  Result<Reply> run_checked(std::string_view sql, std::span<const Row> batch);

  std::optional<Error> first_failure_;
};

}  // namespace vouch::store
