#include "base/store/sqlite/connect.hpp"

#include <sqlite3.h>

#include <cerrno>
#include <map>

#include "base/core/clock.hpp"
#include "base/store/sqlite/errors.hpp"
#include "base/store/sqlite/wait.hpp"

namespace vouch::store::sqlite {
namespace {

using Handle = std::unique_ptr<sqlite3, decltype([](sqlite3* handle) { sqlite3_close(handle); })>;
using Statement = std::unique_ptr<sqlite3_stmt, decltype([](sqlite3_stmt* statement) { sqlite3_finalize(statement); })>;

struct Bind {
  sqlite3_stmt* statement;
  int place;

  int operator()(std::monostate /*null*/) const { return sqlite3_bind_null(statement, place); }
  int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, place, number); }
  int operator()(double number) const { return sqlite3_bind_double(statement, place, number); }
  int operator()(const std::string& text) const {
    return sqlite3_bind_text64(statement, place, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8);
  }
  int operator()(const Blob& blob) const {
    return sqlite3_bind_blob64(statement, place, blob.bytes.data(), blob.bytes.size(), SQLITE_STATIC);
  }
};

Value cell(sqlite3_stmt* statement, int column) {
  const auto bytes = [&] {
    const auto* first = static_cast<const char*>(sqlite3_column_blob(statement, column));
    return std::string(first, first + sqlite3_column_bytes(statement, column));
  };
  switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
      return sqlite3_column_int64(statement, column);
    case SQLITE_FLOAT:
      return sqlite3_column_double(statement, column);
    case SQLITE_TEXT:
      return bytes();
    case SQLITE_BLOB:
      return Blob{bytes()};
    default:
      return {};
  }
}

/// Binds and steps to the end. SQLITE_DONE is success.
int step_through(sqlite3_stmt* statement, const Row& parameters, Rows& rows) {
  int place = 0;
  for (const Value& parameter : parameters) {
    if (const int code = std::visit(Bind{statement, ++place}, parameter.held()); code != SQLITE_OK) return code;
  }
  int code = SQLITE_OK;
  while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
    const int columns = sqlite3_column_count(statement);
    Row& row = rows.emplace_back();
    row.reserve(static_cast<std::size_t>(columns));
    for (int column = 0; column < columns; ++column) row.push_back(cell(statement, column));
  }
  sqlite3_reset(statement);
  return code;
}

/// The code of `call`, repeated while another process is in its way. SQLite's busy handler would miss some of these
/// cases, such as two processes that turn on WAL at once.
int outlast_lock(const auto& call) {
  int code = SQLITE_OK;
  wait_until(kPatience, [&] {
    errno = 0;
    code = call();
    return (code & 0xff) != SQLITE_BUSY;
  });
  return code;
}

class SqliteConnection final : public Connection {
 public:
  SqliteConnection(std::filesystem::path file, Access access) : file_(std::move(file)), access_(access) {}

  Result<void> open() {
    sqlite3* handle = nullptr;
    const int code = sqlite3_open_v2(file_.c_str(), &handle,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE, nullptr);
    handle_.reset(handle);
    if (code != SQLITE_OK) return failure(code);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);  // As in PostgreSQL, "x" is never a string.
    const auto now_ms = [](sqlite3_context* call, int /*count*/, sqlite3_value** /*arguments*/) {
      sqlite3_result_int64(call, static_cast<Timestamp*>(sqlite3_user_data(call))->time_since_epoch().count());
    };
    sqlite3_create_function(handle, "now_ms", 0, SQLITE_UTF8, &statement_start_, now_ms, nullptr, nullptr);

    // Any connection may be the last to close, and then it is the one that moves the log into the file.
    VOUCH_TRY(execute("PRAGMA synchronous = FULL"));
    if (access_ == Access::kRead) return command("PRAGMA query_only = ON");
    for (const auto* pragma : {"PRAGMA journal_mode = WAL", "PRAGMA foreign_keys = ON", "PRAGMA temp_store = MEMORY",
                               "PRAGMA cache_size = -16384", "PRAGMA journal_size_limit = 67108864"}) {
      VOUCH_TRY(execute(pragma));
    }
    return {};
  }

  bool in_transaction() const override { return sqlite3_get_autocommit(handle_.get()) == 0; }

 private:
  Result<Reply> run(std::string_view sql, std::span<const Row> batch) override {
    sqlite3_stmt* statement = VOUCH_TRY(prepared(sql));
    Reply reply;
    for (const Row& parameters : batch) {
      if (std::ssize(parameters) != sqlite3_bind_parameter_count(statement)) {
        return std::unexpected(wrong_parameter_count(sql));
      }
      statement_start_ = system_clock().now();
      const auto changed_before = sqlite3_total_changes64(handle_.get());
      const int code = outlast_lock([&] { return step_through(statement, parameters, reply.rows); });
      if (code != SQLITE_DONE) return failure(code);
      // The total also counts cascades, and the last count outlives statements that change nothing.
      if (sqlite3_total_changes64(handle_.get()) != changed_before) reply.changed += sqlite3_changes64(handle_.get());
    }
    return reply;
  }

  Result<sqlite3_stmt*> prepared(std::string_view sql) {
    if (const auto known = statements_.find(sql); known != statements_.end()) return known->second.get();
    if (statements_.size() >= kMaxStatements) statements_.clear();
    std::string text(sql);
    sqlite3_stmt* made = nullptr;
    const char* rest = nullptr;
    const int code = outlast_lock([&] { return sqlite3_prepare_v2(handle_.get(), text.c_str(), -1, &made, &rest); });
    Statement statement(made);
    if (code != SQLITE_OK) return failure(code);
    if (!statement || std::string_view(rest).find_first_not_of(" \n") != std::string_view::npos) {
      return fail(ErrorCode::kInternal, "not exactly one statement: " + text);
    }
    return statements_.emplace(std::move(text), std::move(statement)).first->second.get();
  }

  std::unexpected<Error> failure(int code) const {
    if (code == SQLITE_READONLY && access_ == Access::kRead) {
      return fail(ErrorCode::kInternal, "a query tried to change the database outside a write");
    }
    // SQLite does not keep the cause of a failed commit.
    const int system_error = errno != 0 ? errno : sqlite3_system_errno(handle_.get());
    return std::unexpected(explain(file_, code, system_error, sqlite3_errmsg(handle_.get())));
  }

  std::filesystem::path file_;
  Access access_;
  Timestamp statement_start_;  // What now_ms() gives: one value for a whole statement, as in PostgreSQL.
  Handle handle_;
  std::map<std::string, Statement, std::less<>> statements_;
};

}  // namespace

Result<std::unique_ptr<Connection>> connect(const std::filesystem::path& file, Access access) {
  auto connection = std::make_unique<SqliteConnection>(file, access);
  VOUCH_TRY(connection->open());
  return connection;
}

}  // namespace vouch::store::sqlite
