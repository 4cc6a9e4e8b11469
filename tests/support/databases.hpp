#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <ostream>
#include <string>

#include "base/store/database.hpp"
#include "support/temp_folder.hpp"

namespace vouch {

enum class Backend : std::uint8_t { kSqlite, kPostgres };

std::ostream& operator<<(std::ostream& out, Backend backend);

/// A new, empty database that goes with its owner. The first on PostgreSQL starts a server from the programs on PATH,
/// which ends with this program however that ends. It throws if it cannot.
class TestDatabase {
 public:
  explicit TestDatabase(Backend backend);
  TestDatabase(const TestDatabase&) = delete;
  TestDatabase& operator=(const TestDatabase&) = delete;
  ~TestDatabase();

  /// A further way in, which shares nothing with the others, as another process's would.
  std::unique_ptr<store::Database> open() const;

  /// For a child process: the URL on PostgreSQL, and empty on SQLite.
  const std::string& url() const { return url_; }

  /// SQLite's file, "vouch.db" in a folder of its own.
  std::filesystem::path file() const { return folder_.path() / "vouch.db"; }

 private:
  TempFolder folder_;
  std::string name_;
  std::string url_;
};

/// A Write of one statement.
store::Write statement(std::string sql, store::Row parameters = {});

/// Stops the PostgreSQL server as a crash would, and returns once it is up again.
void restart_postgres();

/// Derive a suite from this, write its tests with TEST_P, and follow them with VOUCH_ON_BOTH_DATABASES(Suite).
class DatabaseTest : public testing::TestWithParam<Backend> {
 protected:
  store::Database& database() { return *database_; }
  const TestDatabase& test_database() const { return test_database_; }

 private:
  TestDatabase test_database_{GetParam()};
  std::unique_ptr<store::Database> database_ = test_database_.open();
};

}  // namespace vouch

#define VOUCH_ON_BOTH_DATABASES(Suite)                                                                     \
  INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Values(vouch::Backend::kSqlite, vouch::Backend::kPostgres), \
                           testing::PrintToStringParamName())
