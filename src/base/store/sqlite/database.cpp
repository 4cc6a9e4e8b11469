#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/store/open.hpp"
#include "base/store/pool.hpp"
#include "base/store/sqlite/connect.hpp"
#include "base/store/sqlite/errors.hpp"
#include "base/store/sqlite/wait.hpp"
#include "base/store/sqlite/writer.hpp"

namespace vouch::store {
namespace {

constexpr std::size_t kReaders = 32;
constexpr mode_t kPrivate = S_IRUSR | S_IWUSR;

class SqliteDatabase final : public Database {
 public:
  SqliteDatabase(const std::filesystem::path& file, std::unique_ptr<Connection> writing, int turnstile)
      : file_(file),
        writer_(std::move(writing), turnstile),
        readers_(kReaders, [file] { return sqlite::connect(file, sqlite::Access::kRead); }) {}

  Result<Rows> query(std::string_view sql, const Row& parameters) override {
    return VOUCH_TRY(readers_.borrow())->query(sql, parameters);
  }

  Result<void> read(const std::function<Result<void>(Reader&)>& body) override {
    const Pool::Loan reader = VOUCH_TRY(readers_.borrow());
    VOUCH_TRY(reader->execute("BEGIN"));
    return reader->commit(std::cref(body));
  }

  Result<void> write(const Write& body) override { return writer_.write(body); }

  // `secure_delete` is not enough: a page that SQLite has rebalanced can keep a copy of a row that moved out of it.
  Result<void> scrub() override {
    const auto connection = VOUCH_TRY(sqlite::connect(file_, sqlite::Access::kWrite));
    for (const char* statement : {"PRAGMA temp_store = FILE", "VACUUM", "PRAGMA busy_timeout = 1000"}) {
      VOUCH_TRY(connection->execute(statement));
    }
    Result<Rows> emptied;
    const bool ended = sqlite::wait_until(kPatience, [&] {
      emptied = connection->query("PRAGMA wal_checkpoint(TRUNCATE)");
      return !emptied || (*emptied)[0][0].integer() == 0;
    });
    VOUCH_TRY(std::move(emptied));
    if (ended) return {};
    return fail(ErrorCode::kUnavailable, "another process keeps " + file_.string() + "-wal in use; try again");
  }

 private:
  std::filesystem::path file_;
  sqlite::Writer writer_;
  Pool readers_;
};

/// Makes the file if it is missing, since SQLite would let everybody read it; its log takes the same mode.
/// Checks access here, since SQLite quietly opens for reading what it cannot write.
Result<void> prepare_file(const std::filesystem::path& file) {
  const auto folder = file.parent_path();
  std::error_code failure;
  if (std::filesystem::create_directories(folder, failure)) chmod(folder.c_str(), S_IRWXU);
  if (failure) return std::unexpected(sqlite::storage_error(file, failure.value()));

  // O_EXCL, because closing a descriptor of a file in use would drop the locks that SQLite holds on it.
  const int made = open(file.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kPrivate);
  if (made >= 0) {
    close(made);
  } else if (errno != EEXIST || faccessat(AT_FDCWD, file.c_str(), R_OK | W_OK, AT_EACCESS) != 0) {
    return std::unexpected(sqlite::storage_error(file, errno));
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<Database>> open_sqlite(const std::filesystem::path& path) {
  const auto file = path.is_absolute() ? path : std::filesystem::current_path() / path;
  VOUCH_TRY(prepare_file(file));
  auto writing = VOUCH_TRY(sqlite::connect(file, sqlite::Access::kWrite));
  const int turnstile = open((file.string() + "-turn").c_str(), O_CREAT | O_RDONLY | O_CLOEXEC, kPrivate);
  if (turnstile < 0) return std::unexpected(sqlite::storage_error(file, errno));
  return std::make_unique<SqliteDatabase>(file, std::move(writing), turnstile);
}

}  // namespace vouch::store
