#include <thread>

#include "base/store/open.hpp"
#include "base/store/pool.hpp"
#include "base/store/postgres/connect.hpp"

namespace vouch::store {
namespace {

constexpr std::size_t kConnections = 16;  // Six replicas fit in a server's default of 100.
constexpr int kDeadlockAttempts = 6;
constexpr std::chrono::milliseconds kDeadlockPause{10};

class PostgresDatabase final : public Database {
 public:
  explicit PostgresDatabase(std::string url)
      : pool_(kConnections, [url = std::move(url)] { return postgres::connect(url); }) {}

  Result<Rows> query(std::string_view sql, const Row& parameters) override {
    Rows rows;
    VOUCH_TRY(borrow_for(sql, parameters, rows));
    return rows;
  }

  Result<void> read(const std::function<Result<void>(Reader&)>& body) override {
    return transact("BEGIN ISOLATION LEVEL REPEATABLE READ", std::cref(body));
  }

  Result<void> write(const Write& body) override {
    for (int attempt = 1;; ++attempt) {
      auto outcome = transact("BEGIN ISOLATION LEVEL READ COMMITTED READ WRITE", body);
      if (outcome || attempt == kDeadlockAttempts || !postgres::is_deadlock(outcome.error())) return outcome;
      // Without a pause it can take its rows back before the winner has woken, and deadlock again.
      std::this_thread::sleep_for(kDeadlockPause * (1 << attempt));
    }
  }

 private:
  Result<void> transact(std::string_view begin, const Write& body) {
    Rows none;
    return VOUCH_TRY(borrow_for(begin, {}, none))->commit(body);
  }

  /// A connection that has run a first statement, which changes nothing. Only using an idle connection shows that the
  /// server has restarted since, so that statement gets a second try on a new one.
  Result<Pool::Loan> borrow_for(std::string_view sql, const Row& parameters, Rows& rows) {
    for (bool retried = false;; retried = true) {
      Pool::Loan connection = VOUCH_TRY(pool_.borrow());
      auto result = connection->query(sql, parameters);
      if (!result && !connection->healthy() && !retried) continue;
      rows = VOUCH_TRY(std::move(result));
      return connection;
    }
  }

  Pool pool_;
};

}  // namespace

Result<std::unique_ptr<Database>> open_postgres(std::string_view url) {
  VOUCH_TRY(postgres::check_url(std::string(url)));
  auto database = std::make_unique<PostgresDatabase>(std::string(url));
  const Rows encoding = VOUCH_TRY(database->query("SELECT current_setting('server_encoding')", {}));
  if (encoding[0][0].text() != "UTF8") {
    return fail(ErrorCode::kInvalid, "the PostgreSQL database is encoded in " + encoding[0][0].text() +
                                         "; make one with CREATE DATABASE … ENCODING 'UTF8'");
  }
  return database;
}

}  // namespace vouch::store
