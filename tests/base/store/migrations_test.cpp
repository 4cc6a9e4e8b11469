#include "base/store/migrations.hpp"

#include <array>
#include <latch>
#include <thread>

#include "support/databases.hpp"
#include "support/results.hpp"

namespace vouch::store {
namespace {

using Migrations = DatabaseTest;

const Schema kFirst{"notes", {{"CREATE TABLE notes (id BIGINT)", "INSERT INTO notes VALUES (1)"}}};
const Schema kSecond{"notes", {kFirst.migrations[0], {"ALTER TABLE notes ADD COLUMN body TEXT NOT NULL DEFAULT 'x'"}}};
const Schema kTags{"tags", {{"CREATE TABLE tags (id BIGINT)"}}};

TEST_P(Migrations, ApplyOnlyWhatEachFeatureLacks) {
  must(migrate(database(), std::array{kFirst}));
  must(migrate(database(), std::array{kTags, kSecond}));
  EXPECT_EQ(must(database().query("SELECT id, body FROM notes")), (Rows{{1, "x"}}));
  EXPECT_TRUE(database().query("SELECT id FROM tags"));
}

TEST_P(Migrations, DoNotWaitForAWriterWhenAllIsCurrent) {
  must(migrate(database(), std::array{kFirst}));
  const auto other = test_database().open();
  must(database().write([&](Transaction& transaction) -> Result<void> {
    VOUCH_TRY(transaction.execute("UPDATE schema_versions SET version = version"));
    return migrate(*other, std::array{kFirst});
  }));
}

TEST_P(Migrations, AreAllOrNothing) {
  const Schema broken{"broken", {{"DROP TABLE absent"}}};
  EXPECT_THAT(migrate(database(), std::array{kFirst, broken}), FailsWith(ErrorCode::kInternal, "1 of broken"));
  EXPECT_FALSE(database().query("SELECT id FROM notes"));
  EXPECT_TRUE(migrate(database(), std::array{kFirst}));
}

TEST_P(Migrations, RefuseANewerDatabase) {
  must(migrate(database(), std::array{kSecond}));
  EXPECT_THAT(migrate(database(), std::array{kFirst}), FailsWith(ErrorCode::kInvalid, "newer release"));
}

TEST_P(Migrations, RunOnceWhenManyProcessesStartTogether) {
  const TestDatabase fresh(GetParam());
  std::latch start(8);
  {
    std::array<std::jthread, 8> processes;
    for (auto& process : processes) {
      process = std::jthread([&] {
        start.arrive_and_wait();
        EXPECT_NO_THROW(must(migrate(*fresh.open(), std::array{kSecond, kTags})));
      });
    }
  }
  EXPECT_EQ(must(fresh.open()->query("SELECT id FROM notes")), (Rows{{1}}));
}

VOUCH_ON_BOTH_DATABASES(Migrations);

}  // namespace
}  // namespace vouch::store
