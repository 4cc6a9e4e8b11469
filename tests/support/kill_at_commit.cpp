// Preloaded into the real program, it counts the commits of writes to either database, and kills the process just
// before the one that KILL_BEFORE_COMMIT numbers or just after the one that KILL_AFTER_COMMIT does.
#include <dlfcn.h>
#include <libpq-fe.h>
#include <sqlite3.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "base/system/environment.hpp"

namespace {

std::atomic<int> commits = 0;

void kill_at(const char* variable, int commit) {
  if (vouch::system::environment_variable(variable) != std::to_string(commit)) return;
  kill(getpid(), SIGKILL);
  pause();
}

int begin_commit() {
  const int commit = ++commits;
  kill_at("KILL_BEFORE_COMMIT", commit);
  return commit;
}

void end_commit(int commit) {
  if (commit != 0) kill_at("KILL_AFTER_COMMIT", commit);
}

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

// PostgreSQL is sent prepared statements by name, and a transaction stays on one thread.
std::mutex mutex;
std::map<std::pair<PGconn*, std::string>, std::string> prepared;
thread_local bool writing = false;
thread_local int commit_in_flight = 0;

std::string sql_named(PGconn* connection, const char* name) {
  const std::scoped_lock lock(mutex);
  return prepared[{connection, name}];
}

}  // namespace

int sqlite3_step(sqlite3_stmt* statement) {
  const char* const sql = sqlite3_sql(statement);
  const bool commits_a_write = sql != nullptr && std::string_view(sql) == "COMMIT" &&
                               sqlite3_txn_state(sqlite3_db_handle(statement), nullptr) == SQLITE_TXN_WRITE;
  const int commit = commits_a_write ? begin_commit() : 0;
  const int code = REAL(sqlite3_step)(statement);
  end_commit(commit);
  return code;
}

PGresult* PQprepare(PGconn* connection, const char* name, const char* sql, int count, const Oid* types) {
  {
    const std::scoped_lock lock(mutex);
    prepared[{connection, name}] = sql;
  }
  return REAL(PQprepare)(connection, name, sql, count, types);
}

int PQsendQueryPrepared(PGconn* connection, const char* name, int count, const char* const* values, const int* lengths,
                        const int* formats, int result_format) {
  const std::string sql = sql_named(connection, name);
  if (sql.starts_with("BEGIN")) writing = sql.contains("READ WRITE");
  if (sql == "COMMIT" && writing) commit_in_flight = begin_commit();
  return REAL(PQsendQueryPrepared)(connection, name, count, values, lengths, formats, result_format);
}

// By now the server's reply has been read.
int PQexitPipelineMode(PGconn* connection) {
  end_commit(std::exchange(commit_in_flight, 0));
  return REAL(PQexitPipelineMode)(connection);
}
