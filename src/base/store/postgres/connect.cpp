#include "base/store/postgres/connect.hpp"

#include <libpq-fe.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <format>
#include <unordered_map>

#include "base/store/postgres/dialect.hpp"
#include "base/store/postgres/wire.hpp"

namespace vouch::store::postgres {
namespace {

using Handle = std::unique_ptr<PGconn, decltype([](PGconn* handle) { PQfinish(handle); })>;
using Response = std::unique_ptr<PGresult, decltype([](PGresult* response) { PQclear(response); })>;

constexpr std::string_view kDeadlock = "PostgreSQL ended the transaction to break a deadlock";
constexpr std::size_t kPipelineDepth = 256;  // Statements sent before their replies are read.

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

Error explain(std::string_view state, std::string_view detail) {
  const std::string message = "PostgreSQL: " + std::string(detail);
  const std::string_view family = state.substr(0, 2);
  if (state == "23505") return {ErrorCode::kConflict, message};
  if (family == "22" || family == "23") return {ErrorCode::kInvalid, message};
  if (family == "40") return {ErrorCode::kUnavailable, std::string(kDeadlock)};
  if (family == "54") return {ErrorCode::kTooLarge, message};
  if (state == "53100") return {ErrorCode::kStorage, message + "; free some space on the database's server"};
  if (state == "42501") return {ErrorCode::kStorage, message + "; grant it to the user named in the database's URL"};
  if (family == "53" || family == "55" || family == "57" || family == "58") return {ErrorCode::kUnavailable, message};
  return {ErrorCode::kInternal, message};
}

Result<void> append_rows(const PGresult* response, Rows& rows) {
  for (int line = 0; line < PQntuples(response); ++line) {
    Row& row = rows.emplace_back(static_cast<std::size_t>(PQnfields(response)));
    for (int column = 0; column < PQnfields(response); ++column) {
      if (PQgetisnull(response, line, column) != 0) continue;
      const std::string_view bytes(PQgetvalue(response, line, column),
                                   static_cast<std::size_t>(PQgetlength(response, line, column)));
      row[static_cast<std::size_t>(column)] = VOUCH_TRY(decode(PQftype(response, column), bytes));
    }
  }
  return {};
}

class PostgresConnection final : public Connection {
 public:
  explicit PostgresConnection(Handle handle) : handle_(std::move(handle)) {}

  /// The timeouts keep a stalled process from holding locks for ever.
  Result<void> configure() {
    PQsetNoticeProcessor(handle_.get(), [](void* /*unused*/, const char* /*notice*/) {}, nullptr);
    const std::string settings = std::format(
        "SET client_encoding = 'UTF8'; SET default_transaction_read_only = on;"
        "SET lock_timeout = '{0}s'; SET idle_in_transaction_session_timeout = '{0}s';"
        "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'",
        kPatience.count());
    return check(Response(PQexec(handle_.get(), settings.c_str())));
  }

  bool healthy() const override { return !lost_; }
  bool in_transaction() const override { return healthy() && PQtransactionStatus(handle_.get()) != PQTRANS_IDLE; }

 private:
  Result<Reply> run(std::string_view sql, std::span<const Row> batch) override {
    Reply reply;
    for (std::size_t first = 0; first < batch.size(); first += kPipelineDepth) {
      VOUCH_TRY(run_pipeline(sql, batch.subspan(first, std::min(kPipelineDepth, batch.size() - first)), reply));
    }
    return reply;
  }

  Result<void> run_pipeline(std::string_view sql, std::span<const Row> batch, Reply& reply) {
    // A failed transaction takes nothing but ROLLBACK, so the statements are kept until it has ended.
    if (statements_.size() >= kMaxStatements && PQtransactionStatus(handle_.get()) != PQTRANS_INERROR) {
      VOUCH_TRY(check(Response(PQexec(handle_.get(), "DEALLOCATE ALL"))));
      statements_.clear();
    }
    std::vector<const char*> names;
    for (const Row& row : batch) names.push_back(VOUCH_TRY(prepared(sql, row)));

    PGconn* const handle = handle_.get();
    bool sent = PQenterPipelineMode(handle) != 0;
    for (std::size_t i = 0; sent && i < batch.size(); ++i) {
      const Parameters given(batch[i]);
      sent = PQsendQueryPrepared(handle, names[i], static_cast<int>(given.values.size()), given.values.data(),
                                 given.lengths.data(), given.formats.data(), 1) != 0;
    }
    if (!sent || PQpipelineSync(handle) == 0) return lost();

    // Every reply is read even after a failure. Each ends with a null, and the last is followed by the sync's own.
    Result<void> outcome;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      while (const Response response{PQgetResult(handle)}) {
        if (outcome) outcome = check(response).and_then([&] { return append_rows(response.get(), reply.rows); });
        reply.changed += std::strtoll(PQcmdTuples(response.get()), nullptr, 10);
        if (lost_ || PQstatus(handle) != CONNECTION_OK) return lost();
      }
    }
    const Response sync(PQgetResult(handle));
    if (PQresultStatus(sync.get()) != PGRES_PIPELINE_SYNC || PQexitPipelineMode(handle) == 0) return lost();
    return outcome;
  }

  /// The name of the statement for this SQL and these types of parameter.
  Result<const char*> prepared(std::string_view sql, const Row& row) {
    std::string key(sql);
    for (const Value& value : row) key += static_cast<char>(value.held().index());
    if (const auto known = statements_.find(key); known != statements_.end()) return known->second.c_str();

    const auto translated = translate(sql, row);
    if (!translated) return std::unexpected(wrong_parameter_count(sql));
    const Parameters given(row);
    std::string name = "s" + std::to_string(statements_.size());
    VOUCH_TRY(check(Response(PQprepare(handle_.get(), name.c_str(), translated->c_str(),
                                       static_cast<int>(given.types.size()), given.types.data()))));
    return statements_.emplace(std::move(key), std::move(name)).first->second.c_str();
  }

  Result<void> check(const Response& response) {
    const ExecStatusType status = PQresultStatus(response.get());
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) return {};
    const char* state = PQresultErrorField(response.get(), PG_DIAG_SQLSTATE);
    if (state == nullptr || PQstatus(handle_.get()) != CONNECTION_OK) return lost();
    return std::unexpected(explain(state, PQresultErrorField(response.get(), PG_DIAG_MESSAGE_PRIMARY)));
  }

  std::unexpected<Error> lost() {
    lost_ = true;
    return fail(ErrorCode::kUnavailable, std::format("the connection to PostgreSQL was lost ({}); check the server",
                                                     first_line(PQerrorMessage(handle_.get()))));
  }

  Handle handle_;
  bool lost_ = false;  // libpq may still call a connection good after a write to it has failed.
  std::unordered_map<std::string, std::string> statements_;
};

}  // namespace

Result<void> check_url(const std::string& url) {
  if (url.starts_with("postgresql://") || url.starts_with("postgres://")) {
    // After a stray "@", "/" or "?", libpq takes part of the password for a host or a port, and quotes it in errors.
    const std::string_view rest = std::string_view(url).substr(url.find("//") + 2);
    const bool unambiguous = !rest.contains('@') || rest.find_first_of("@/?") == rest.rfind('@');
    PQconninfoOption* const options = PQconninfoParse(url.c_str(), nullptr);
    const bool parsed = options != nullptr;
    PQconninfoFree(options);
    if (unambiguous && parsed) return {};
  }
  return fail(ErrorCode::kInvalid,
              "the database's URL cannot be read; write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with "
              "any @, /, ? or % in a part percent-encoded");
}

Result<std::unique_ptr<Connection>> connect(const std::string& url) {
  // What the URL says overrides the defaults before it.
  const std::array<const char*, 6> keys{"connect_timeout",           "keepalives_idle", "tcp_user_timeout",
                                        "fallback_application_name", "dbname",          nullptr};
  const std::array<const char*, 6> values{"10", "10", "30000", "vouch", url.c_str(), nullptr};
  Handle handle(PQconnectdbParams(keys.data(), values.data(), 1));
  if (PQstatus(handle.get()) != CONNECTION_OK) {
    return fail(ErrorCode::kUnavailable,
                std::format("cannot connect to PostgreSQL: {}; check the database's URL, and that the server is up",
                            first_line(PQerrorMessage(handle.get()))));
  }
  auto connection = std::make_unique<PostgresConnection>(std::move(handle));
  VOUCH_TRY(connection->configure());
  return connection;
}

bool is_deadlock(const Error& error) { return error.message.ends_with(kDeadlock); }

}  // namespace vouch::store::postgres
