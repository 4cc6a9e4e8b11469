#include "support/databases.hpp"

#include <libpq-fe.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

#include "base/store/open.hpp"
#include "support/results.hpp"

namespace vouch {
namespace {

// Writes a line each time the server is up, restarts it for each line read, and cleans up when its input ends, which
// happens even if the test program is killed. The server listens only on a socket in a private folder.
//
// PostgreSQL does not run as root, so root runs it as nobody, keeping the one capability that lets it reach programs
// below a folder closed to others. Its locale is not C, as on most real servers.
constexpr const char* kServerScript = R"sh(
folder=$1
trap '' INT TERM HUP PIPE
trap 'rm -rf "$folder"' EXIT
give_up() { cat "$folder/log" >&2; exit 1; }
mkdir -m 700 "$folder" || exit
as_user=
if [ "$(id -u)" = 0 ]; then
  chown 65534:65534 "$folder"
  as_user="setpriv --reuid=65534 --regid=65534 --clear-groups --securebits=+no_setuid_fixup
           --inh-caps=+dac_override --ambient-caps=+dac_override"
fi
$as_user initdb -D "$folder/data" -U vouch -A trust -E UTF8 --locale=C --locale-provider=icu --icu-locale=en \
  --no-sync >"$folder/log" 2>&1 </dev/null || give_up
while :; do
  $as_user postgres -D "$folder/data" -k "$folder" -p 5432 -c listen_addresses= -c fsync=off \
    -c shared_buffers=32MB -c max_connections=200 -c deadlock_timeout=100ms >"$folder/log" 2>&1 </dev/null &
  until pg_isready -q -h "$folder" -p 5432 -U vouch -d postgres; do
    kill -0 $! 2>/dev/null || give_up
    sleep 0.02
  done
  echo 2>/dev/null
  read -r _ 2>/dev/null
  ended=$?
  kill -QUIT $!
  wait
  [ $ended = 0 ] || exit 0
done
)sh";

class PostgresServer {
 public:
  static PostgresServer& instance() {
    static PostgresServer server;
    return server;
  }

  PostgresServer(const PostgresServer&) = delete;
  PostgresServer& operator=(const PostgresServer&) = delete;
  ~PostgresServer() {
    shutdown(channel_, SHUT_RDWR);
    waitpid(script_, nullptr, 0);
  }

  std::string url(const std::string& database) const {
    return "postgresql:///" + database + "?user=vouch&port=5432&host=" + folder_;
  }

  /// The server's complaint, or nothing.
  std::string administer(const std::string& sql) const {
    PGconn* const connection = PQconnectdb(url("postgres").c_str());
    PQclear(PQexec(connection, sql.c_str()));
    std::string complaint = PQerrorMessage(connection);
    PQfinish(connection);
    return complaint;
  }

  void restart() const {
    send(channel_, "\n", 1, MSG_NOSIGNAL);
    await_start();
  }

 private:
  PostgresServer() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw std::runtime_error("no socket");
    channel_ = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const std::array<const char*, 6> arguments{"sh", "-c", kServerScript, "sh", folder_.c_str(), nullptr};
    posix_spawnp(&script_, "sh", &actions, nullptr, const_cast<char* const*>(arguments.data()), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    await_start();
  }

  void await_start() const {
    char line = 0;
    if (read(channel_, &line, 1) != 1) {
      throw std::runtime_error("PostgreSQL did not start: initdb, postgres and pg_isready must be on PATH");
    }
  }

  std::string folder_ = std::filesystem::temp_directory_path() / ("vouch-pg-" + random_token(8));
  int channel_ = -1;
  pid_t script_ = 0;
};

}  // namespace

std::ostream& operator<<(std::ostream& out, Backend backend) {
  return out << (backend == Backend::kSqlite ? "Sqlite" : "Postgres");
}

TestDatabase::TestDatabase(Backend backend) {
  if (backend == Backend::kSqlite) return;
  name_ = new_id("test");
  const std::string complaint = PostgresServer::instance().administer("CREATE DATABASE \"" + name_ + "\"");
  if (!complaint.empty()) throw std::runtime_error(complaint);
  url_ = PostgresServer::instance().url(name_);
}

// NOLINTNEXTLINE(bugprone-exception-escape): only starting the server throws, and with a URL it has started.
TestDatabase::~TestDatabase() {
  if (!url_.empty()) PostgresServer::instance().administer("DROP DATABASE \"" + name_ + "\" WITH (FORCE)");
}

std::unique_ptr<store::Database> TestDatabase::open() const {
  return must(url_.empty() ? store::open_sqlite(file()) : store::open_postgres(url_));
}

store::Write statement(std::string sql, store::Row parameters) {
  return [sql = std::move(sql), parameters = std::move(parameters)](store::Transaction& transaction) -> Result<void> {
    VOUCH_TRY(transaction.execute(sql, parameters));
    return {};
  };
}

void restart_postgres() { PostgresServer::instance().restart(); }

}  // namespace vouch
