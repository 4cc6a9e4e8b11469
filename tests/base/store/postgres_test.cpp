#include <atomic>
#include <latch>
#include <thread>

#include "base/store/open.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"

namespace vouch::store {
namespace {

class Postgres : public testing::Test {
 protected:
  void SetUp() override {
    must(database->write(statement("CREATE TABLE counters (id BIGINT PRIMARY KEY, count BIGINT)")));
    must(database->write(statement("INSERT INTO counters VALUES (0, 0), (1, 0)")));
  }
  static Write bump(int id) { return statement("UPDATE counters SET count = count + 1 WHERE id = ?", {id}); }
  Rows counts() { return must(database->query("SELECT count FROM counters ORDER BY id")); }

  TestDatabase server{Backend::kPostgres};
  std::unique_ptr<Database> database = server.open();
};

TEST_F(Postgres, ARestartBetweenCallsGoesUnnoticed) {
  must(database->read([&](Reader&) { return database->write(bump(0)); }));  // Leaves two idle connections.
  restart_postgres();
  EXPECT_EQ(counts(), (Rows{{1}, {0}}));
  restart_postgres();
  EXPECT_TRUE(database->write(bump(1)));
  EXPECT_EQ(counts(), (Rows{{1}, {1}}));
}

TEST_F(Postgres, ARestartDuringAWriteFailsItWhole) {
  const auto cut = database->write([](Transaction& transaction) -> Result<void> {
    VOUCH_TRY(bump(0)(transaction));
    restart_postgres();
    return bump(1)(transaction);
  });
  EXPECT_THAT(cut, FailsWith(ErrorCode::kUnavailable, "connection to PostgreSQL was lost"));
  EXPECT_EQ(counts(), (Rows{{0}, {0}}));
}

TEST_F(Postgres, TheLoserOfADeadlockRunsAgain) {
  std::latch both_hold_one(2);
  std::atomic<int> runs = 0;
  const auto cross = [&](int first) {
    EXPECT_TRUE(database->write([&](Transaction& transaction) -> Result<void> {
      VOUCH_TRY(bump(first)(transaction));
      if (++runs <= 2) both_hold_one.arrive_and_wait();
      return bump(1 - first)(transaction);
    }));
  };
  std::jthread other(cross, 0);
  cross(1);
  other.join();
  EXPECT_GE(runs, 3);
  EXPECT_EQ(counts(), (Rows{{2}, {2}}));
}

TEST_F(Postgres, ThePoolIsBounded) {
  {
    std::array<std::jthread, 48> threads;
    for (auto& thread : threads) {
      thread = std::jthread([&] { EXPECT_TRUE(database->query("SELECT 1 FROM pg_sleep(0.05)")); });
    }
  }
  const Rows open =
      must(database->query("SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() "
                           "AND application_name = 'vouch'"));
  EXPECT_THAT(open[0][0].integer(), testing::AllOf(testing::Gt(1), testing::Le(16)));
}

TEST_F(Postgres, NoErrorHoldsThePassword) {
  // Every URL ends in the test server's own folder, which overrides any host that is read from the part before.
  const std::string place = "/absent" + server.url().substr(server.url().find('?'));
  const auto open_with = [&](const std::string& start) {
    auto opened = open_postgres(start + place);
    EXPECT_THAT(opened.error_or(Error{}).message, testing::Not(testing::HasSubstr("s3cret")));
    return opened;
  };
  EXPECT_THAT(open_with("postgresql://vouch:s3cret@"), FailsWith(ErrorCode::kUnavailable, "\"absent\" does not exist"));
  for (const char* start : {"postgresql://vouch:s3cret@s3cret@", "postgresql://vouch:s3cret/s3cret@",
                            "postgresql://vouch:s3cret%zz@", "postgresql://vouch:s3cret@[", "mysql://vouch:s3cret@"}) {
    EXPECT_THAT(open_with(start), FailsWith(ErrorCode::kInvalid, "postgresql://USER")) << start;
  }
}

}  // namespace
}  // namespace vouch::store
