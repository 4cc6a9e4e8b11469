#include "base/store/migrations.hpp"

#include <format>

namespace vouch::store {
namespace {

constexpr std::string_view kVersions = "SELECT feature, version FROM schema_versions";

Result<std::size_t> stored_version(const Rows& versions, const Schema& schema) {
  for (const Row& row : versions) {
    if (row[0].text() != schema.feature) continue;
    const auto version = static_cast<std::size_t>(row[1].integer());
    if (version <= schema.migrations.size()) return version;
    return fail(ErrorCode::kInvalid,
                std::format("the database was written by a newer release of Vouch: its {} tables are at version {}, "
                            "and this release knows {}; upgrade Vouch",
                            schema.feature, version, schema.migrations.size()));
  }
  return 0;
}

Result<void> record_version(Transaction& transaction, std::string_view feature, std::size_t version) {
  VOUCH_TRY(transaction.execute(
      "INSERT INTO schema_versions VALUES (?, ?) ON CONFLICT (feature) DO UPDATE SET version = excluded.version",
      {feature, version}));
  return {};
}

Result<Rows> read_versions(Database& database) {
  if (auto versions = database.query(kVersions); versions || versions.error().code != ErrorCode::kInternal) {
    return versions;
  }
  const auto created = database.write([](Transaction& transaction) -> Result<void> {
    VOUCH_TRY(transaction.execute(
        "CREATE TABLE IF NOT EXISTS schema_versions (feature TEXT PRIMARY KEY, version BIGINT NOT NULL)"));
    return {};
  });
  // PostgreSQL fails the slower of two processes that create one table, and then the table is there all the same.
  auto versions = database.query(kVersions);
  if (!versions && !created) return std::unexpected(created.error());
  return versions;
}

Result<void> apply_missing(Transaction& transaction, std::span<const Schema> schemas) {
  // Writing the table's own row locks it, so that a second process waits here and then finds nothing missing.
  VOUCH_TRY(record_version(transaction, "schema_versions", 1));
  const Rows versions = VOUCH_TRY(transaction.query(kVersions));
  for (const Schema& schema : schemas) {
    for (std::size_t done = VOUCH_TRY(stored_version(versions, schema)); done < schema.migrations.size(); ++done) {
      for (const std::string_view statement : schema.migrations[done]) {
        if (const auto ran = transaction.execute(statement); !ran) {
          return fail_in(std::format("migration {} of {}", done + 1, schema.feature), ran.error());
        }
      }
      VOUCH_TRY(record_version(transaction, schema.feature, done + 1));
    }
  }
  return {};
}

}  // namespace

Result<void> migrate(Database& database, std::span<const Schema> schemas) {
  const Rows versions = VOUCH_TRY(read_versions(database));
  bool current = true;
  for (const Schema& schema : schemas) {
    if (VOUCH_TRY(stored_version(versions, schema)) < schema.migrations.size()) current = false;
  }
  if (current) return {};
  return database.write([&](Transaction& transaction) { return apply_missing(transaction, schemas); });
}

}  // namespace vouch::store
