#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include <thread>

#include "base/store/open.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"

namespace vouch::store {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Root may write anything, so it acts as nobody for a while.
class OrdinaryUser {
 public:
  explicit OrdinaryUser(const fs::path& home) {
    if (!was_root_) return;
    EXPECT_EQ(chown(home.c_str(), kNobody, kNobody), 0);
    EXPECT_EQ(seteuid(kNobody), 0);
  }
  ~OrdinaryUser() {
    if (was_root_) {
      EXPECT_EQ(seteuid(0), 0);
    }
  }

 private:
  static constexpr uid_t kNobody = 65534;
  bool was_root_ = geteuid() == 0;
};

class Sqlite : public testing::Test {
 protected:
  std::unique_ptr<Database> open() {
    auto database = must(open_sqlite(file));
    must(database->write(statement("CREATE TABLE IF NOT EXISTS notes (body BYTEA)")));
    return database;
  }
  static Write note(std::size_t size) {
    return statement("INSERT INTO notes VALUES (?)", {Blob{std::string(size, 'x')}});
  }
  static std::int64_t notes(Reader& reader) { return must(reader.query("SELECT COUNT(*) FROM notes"))[0][0].integer(); }

  void expect_advice(const Error& error, const std::string& cure) const {
    EXPECT_EQ(error.code, ErrorCode::kStorage);
    EXPECT_THAT(error.message, testing::AllOf(testing::StartsWith("user "), testing::HasSubstr(cure),
                                              testing::HasSubstr(file.parent_path().string())));
  }
  void expect_refusal(const std::string& cure) const {
    const auto opened = open_sqlite(file);
    ASSERT_FALSE(opened);
    expect_advice(opened.error(), cure);
  }

  TempFolder folder;
  fs::path file = folder.path() / "data" / "vouch.db";
};

TEST_F(Sqlite, IsDurableAndPrivate) {
  const auto database = open();
  must(database->write([](Transaction& transaction) -> Result<void> {
    EXPECT_EQ(transaction.query("PRAGMA journal_mode"), (Rows{{"wal"}}));
    EXPECT_EQ(transaction.query("PRAGMA synchronous"), (Rows{{2}}));
    return {};
  }));
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
  }
}

TEST_F(Sqlite, ExplainsAReadOnlyFileOrFolder) {
  const OrdinaryUser user(folder.path());
  open();
  for (const fs::path& closed : {file, file.parent_path()}) {
    fs::permissions(closed, fs::perms::owner_write, fs::perm_options::remove);
    expect_refusal("write access");
    fs::permissions(closed, fs::perms::owner_write, fs::perm_options::add);
    EXPECT_TRUE(open()->write(note(1)));
  }
}

TEST_F(Sqlite, ExplainsAndKeepsAFileThatIsNoDatabase) {
  folder.write("data/vouch.db", std::string(5000, 'x'));
  expect_refusal("not a database");
  EXPECT_EQ(fs::file_size(file), 5000);
  fs::remove(file);
  fs::create_directory(file);
  expect_refusal("Is a directory");
}

TEST_F(Sqlite, WorksAgainOnceItsFilesMayGrow) {
  const auto database = open();
  rlimit unlimited{};
  getrlimit(RLIMIT_FSIZE, &unlimited);
  const rlimit small{.rlim_cur = 200'000, .rlim_max = unlimited.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const auto refused = database->write(note(500'000));
  setrlimit(RLIMIT_FSIZE, &unlimited);
  std::signal(SIGXFSZ, handler);

  ASSERT_FALSE(refused);
  expect_advice(refused.error(), "raise the limit");
  EXPECT_EQ(notes(*database), 0);
  must(database->write(note(500'000)));
  EXPECT_EQ(notes(*open()), 1);
}

TEST_F(Sqlite, ALoneWriteRunsOnItsOwnThread) {
  std::thread::id ran_on;
  must(open()->write([&](Transaction&) -> Result<void> {
    ran_on = std::this_thread::get_id();
    return {};
  }));
  EXPECT_EQ(ran_on, std::this_thread::get_id());
}

TEST_F(Sqlite, WritesShareCommitsAndOneThatFillsTheDiskFailsAlone) {
  const auto database = open();
  must(database->write(statement("PRAGMA max_page_count = 100")));
  std::atomic<int> shared = 0;
  {
    std::array<std::jthread, 8> threads;
    for (std::size_t index = 0; index < threads.size(); ++index) {
      threads.at(index) = std::jthread([&, too_large = index == 0] {
        const auto caller = std::this_thread::get_id();
        for (int round = 0; round < 5; ++round) {
          const auto outcome = database->write([&](Transaction& transaction) {
            if (std::this_thread::get_id() != caller) ++shared;
            std::this_thread::sleep_for(2ms);
            return note(too_large ? 1'000'000 : 1)(transaction);
          });
          ASSERT_EQ(outcome.has_value(), !too_large);
          if (too_large) expect_advice(outcome.error(), "the disk is full");
        }
      });
    }
  }
  EXPECT_GT(shared, 0);
  EXPECT_EQ(notes(*database), 35);
}

TEST_F(Sqlite, AProcessThatWritesWithoutPauseDoesNotStarveAnother) {
  const auto busy = open();
  const auto patient = open();
  std::atomic<int> batches = 0;
  const std::jthread ingest([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      EXPECT_TRUE(busy->write([&](Transaction& transaction) {
        ++batches;
        std::this_thread::sleep_for(5ms);
        return note(1)(transaction);
      }));
    }
  });
  std::vector<int> overtaken;
  for (int round = 0; round < 21; ++round) {
    for (const int seen = batches; batches == seen;) std::this_thread::sleep_for(100us);
    const int before = batches;
    must(patient->write([&](Transaction&) -> Result<void> {
      overtaken.push_back(batches - before);
      return {};
    }));
  }
  std::ranges::sort(overtaken);
  EXPECT_LE(overtaken[10], 1);
}

TEST_F(Sqlite, AProcessSuspendedWhileWaitingItsTurnStopsNobody) {
  const auto database = open();
  const int suspended = ::open((file.string() + "-turn").c_str(), O_RDONLY);
  ASSERT_EQ(flock(suspended, LOCK_EX), 0);
  EXPECT_TRUE(database->write(note(1)));
  close(suspended);
}

}  // namespace
}  // namespace vouch::store
