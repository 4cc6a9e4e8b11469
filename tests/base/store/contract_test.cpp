#include <limits>
#include <thread>

#include "base/core/clock.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"

namespace vouch::store {
namespace {

using namespace std::string_literals;

class DatabaseContract : public DatabaseTest {
 protected:
  void SetUp() override {
    must(database().write(
        statement("CREATE TABLE things (id BIGINT PRIMARY KEY, name TEXT, weight DOUBLE PRECISION, bytes BYTEA)")));
  }

  static Write insert(std::int64_t id) { return statement("INSERT INTO things (id) VALUES (?)", {id}); }
  static std::int64_t count(Reader& reader) {
    return must(reader.query("SELECT COUNT(*) FROM things"))[0][0].integer();
  }
  Result<void> insert_each(const Rows& rows) {
    return database().write([&](Transaction& transaction) {
      return transaction.execute_each("INSERT INTO things VALUES (?, ?, ?, ?)", rows);
    });
  }
};

TEST_P(DatabaseContract, EveryValueComesBackAsItWent) {
  const Rows rows{{std::numeric_limits<std::int64_t>::min(), "", 0.1, Blob{""}},
                  {-1, "007", 3.0, Blob{"12"}},
                  {0, std::nullopt, std::nullopt, std::nullopt},
                  {std::numeric_limits<std::int64_t>::max(), "年假'; -- ?\\", -1e300, Blob{"\0\xff\\x"s}}};
  must(insert_each(rows));
  EXPECT_EQ(must(test_database().open()->query("SELECT * FROM things ORDER BY id")), rows);
}

TEST_P(DatabaseContract, ExpressionsHaveTheSameTypesOnBoth) {
  EXPECT_EQ(must(database().query("SELECT SUM(id), COUNT(*), MAX(id) FROM things")), (Rows{{{}, 0, {}}}));
  must(insert_each({{-30'000, "a", 0.5, {}}, {1, "b", 1.5, {}}, {9'007'199'254'740'993, "年假", 1.0, {}}}));
  EXPECT_EQ(must(database().query("SELECT SUM(id), AVG(id), SUM(weight), COUNT(*) FROM things WHERE id < 2")),
            (Rows{{-29'999, -14'999.5, 2.0, 2}}));
  EXPECT_EQ(must(database().query("SELECT SUM(id), MAX(LENGTH(name)) FROM things WHERE id > 2")),
            (Rows{{9'007'199'254'740'993, 2}}));
  EXPECT_EQ(must(database().query("SELECT AVG(id), SUM(id - 1) FROM things WHERE id = 1")), (Rows{{1.0, 0}}));
  EXPECT_EQ(must(database().query("SELECT EXISTS (SELECT 1 FROM things), 1 > 2, -7, 2.5, 'x'")),
            (Rows{{1, 0, -7, 2.5, "x"}}));
}

TEST_P(DatabaseContract, ParametersNeedNoCastsAndAreNotFoundInQuotations) {
  for (const Value& value : Row{{}, 1, "one"}) {
    EXPECT_EQ(must(database().query("SELECT ? IS NULL, 'it''s ? now_ms()', -- why?\n ? LIMIT ?", {value, value, 1})),
              (Rows{{value.is_null(), "it's ? now_ms()", value}}));
  }
}

TEST_P(DatabaseContract, TextSortsByItsBytes) {
  must(insert_each({{1, "a", {}, {}}, {2, "B", {}, {}}, {3, "_", {}, {}}}));
  EXPECT_EQ(must(database().query("SELECT name FROM things ORDER BY name")), (Rows{{"B"}, {"_"}, {"a"}}));
}

TEST_P(DatabaseContract, HasAClock) {
  const auto before = system_clock().now().time_since_epoch().count();
  const auto now = must(database().query("SELECT now_ms()"))[0][0].integer();
  EXPECT_LE(before, now);
  EXPECT_LE(now, system_clock().now().time_since_epoch().count());
}

TEST_P(DatabaseContract, CountsChangesAndReturnsRows) {
  must(database().write([](Transaction& transaction) -> Result<void> {
    EXPECT_EQ(transaction.query("INSERT INTO things (id) VALUES (1), (2) RETURNING id"), (Rows{{1}, {2}}));
    EXPECT_EQ(transaction.execute("UPDATE things SET name = 'x'"), 2);
    EXPECT_EQ(transaction.execute("CREATE INDEX by_name ON things (name)"), 0);
    EXPECT_EQ(transaction.execute("INSERT INTO things (id) VALUES (1) ON CONFLICT DO NOTHING"), 0);
    return transaction.execute_each("DELETE FROM things WHERE id = ?", {});
  }));
  EXPECT_EQ(count(database()), 2);
}

TEST_P(DatabaseContract, ALongBatchIsWholeOrNothing) {
  Rows rows;
  for (int id = 0; id < 3000; ++id) rows.push_back({id, id % 3 != 0 ? Value(std::string(999, 'x')) : Value(), {}, {}});
  rows[2000][0] = 5;
  EXPECT_THAT(insert_each(rows), FailsWith(ErrorCode::kConflict, "things"));
  EXPECT_EQ(count(database()), 0);
  rows[2000][0] = 2000;
  must(insert_each(rows));
  EXPECT_EQ(must(database().query("SELECT * FROM things ORDER BY id")), rows);
}

TEST_P(DatabaseContract, AWriteThatFailsThrowsOrIgnoresAFailureLeavesNothing) {
  const auto after_an_insert = [&](const Write& rest) {
    return database().write(
        [&](Transaction& transaction) { return insert(1)(transaction).and_then([&] { return rest(transaction); }); });
  };
  EXPECT_THAT(after_an_insert([](Transaction&) { return fail(ErrorCode::kForbidden, "no"); }),
              FailsWith(ErrorCode::kForbidden, "no"));
  EXPECT_THAT(after_an_insert([](Transaction&) -> Result<void> { throw std::runtime_error("thrown"); }),
              FailsWith(ErrorCode::kInternal, "thrown"));
  EXPECT_THAT(after_an_insert([](Transaction& transaction) -> Result<void> {
                EXPECT_FALSE(insert(1)(transaction));
                return {};
              }),
              FailsWith(ErrorCode::kConflict, "things"));
  EXPECT_EQ(count(database()), 0);
  EXPECT_TRUE(database().write(insert(1)));
}

TEST_P(DatabaseContract, MistakesAreErrors) {
  EXPECT_THAT(database().query("SELECT * FROM absent"), FailsWith(ErrorCode::kInternal, "absent"));
  EXPECT_THAT(database().query("SELECT ?"), FailsWith(ErrorCode::kInternal, "number of parameters"));
  EXPECT_THAT(database().query("SELECT 1", {1}), FailsWith(ErrorCode::kInternal, "number of parameters"));
  EXPECT_THAT(database().query("SELECT 1; SELECT 2"), FailsWith(ErrorCode::kInternal, "statement"));
  EXPECT_THAT(database().query("SELECT ?", {"a\0b"s}), FailsWith(ErrorCode::kInvalid, "NUL"));
  EXPECT_THAT(database().query("INSERT INTO things (id) VALUES (1)"), FailsWith(ErrorCode::kInternal, ""));
  EXPECT_EQ(count(database()), 0);
}

TEST_P(DatabaseContract, ForeignKeysHold) {
  must(database().write(statement("CREATE TABLE parts (thing BIGINT REFERENCES things (id) ON DELETE CASCADE)")));
  const Write add_part = statement("INSERT INTO parts VALUES (1)");
  EXPECT_THAT(database().write(add_part), FailsWith(ErrorCode::kInvalid, ""));
  must(database().write(insert(1)));
  must(database().write(add_part));
  must(database().write([](Transaction& transaction) -> Result<void> {
    EXPECT_EQ(transaction.execute("DELETE FROM things"), 1);
    return {};
  }));
  EXPECT_EQ(must(database().query("SELECT * FROM parts")), Rows{});
}

TEST_P(DatabaseContract, AReadSeesOneState) {
  must(database().read([&](Reader& reader) -> Result<void> {
    EXPECT_EQ(count(reader), 0);
    must(database().write(insert(1)));
    EXPECT_EQ(count(reader), 0);
    EXPECT_EQ(count(database()), 1);
    return {};
  }));
}

TEST_P(DatabaseContract, OutlivesItsCacheOfStatements) {
  must(database().write([](Transaction& transaction) -> Result<void> {
    for (int id = 0; id < 1200; ++id) {
      VOUCH_TRY(transaction.execute("INSERT INTO things (id) VALUES (" + std::to_string(id) + ")"));
    }
    return {};
  }));
  EXPECT_EQ(count(database()), 1200);
}

TEST_P(DatabaseContract, ConcurrentWritesOfTwoProcessesStandOrFallAlone) {
  const auto other = test_database().open();
  must(database().write(statement("INSERT INTO things (id, weight) VALUES (-1, 0)")));
  {
    std::vector<std::jthread> threads;
    threads.reserve(40);
    for (int thread = 0; thread < 40; ++thread) {
      threads.emplace_back([&, thread] {
        Database& mine = thread % 2 == 0 ? database() : *other;
        for (int id = thread * 12; id < (thread + 1) * 12; ++id) {
          const auto outcome = mine.write([&](Transaction& transaction) -> Result<void> {
            VOUCH_TRY(insert(id)(transaction));
            VOUCH_TRY(transaction.execute("UPDATE things SET weight = weight + 1 WHERE id = -1"));
            if (id % 4 == 1) throw std::runtime_error("thrown");
            return id % 4 == 3 ? insert(id)(transaction) : Result<void>{};
          });
          EXPECT_EQ(outcome.has_value(), id % 2 == 0);
          EXPECT_EQ(must(mine.query("SELECT id FROM things WHERE id = ?", {id})).size(), id % 2 == 0 ? 1 : 0);
        }
      });
    }
  }
  EXPECT_EQ(must(database().query("SELECT weight FROM things WHERE id = -1")), (Rows{{240.0}}));
}

VOUCH_ON_BOTH_DATABASES(DatabaseContract);

}  // namespace
}  // namespace vouch::store
