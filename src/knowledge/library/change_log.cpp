#include "knowledge/library/change_log.hpp"

#include "base/core/ids.hpp"

namespace vouch::library {
namespace {

LogEntry entry_from(const store::Row& row) {
  return {.position = row[0].integer(), .stamp = row[1].text(), .passages = row[2].integer()};
}

}  // namespace

Result<std::int64_t> advance_counter(store::Transaction& transaction, std::string_view name, std::int64_t amount) {
  const auto rows = VOUCH_TRY(
      transaction.query("INSERT INTO counters (name, value) VALUES (?, ?) "
                        "ON CONFLICT (name) DO UPDATE SET value = counters.value + excluded.value RETURNING value",
                        {name, amount}));
  return rows[0][0].integer();
}

Result<std::int64_t> read_counter(store::Reader& reader, std::string_view name) {
  const auto rows = VOUCH_TRY(reader.query("SELECT value FROM counters WHERE name = ?", {name}));
  return rows.empty() ? 0 : rows[0][0].integer();
}

Result<std::int64_t> append_to_log(store::Transaction& transaction, std::string_view log, std::int64_t passages) {
  const std::int64_t position = VOUCH_TRY(advance_counter(transaction, log, 1));
  VOUCH_TRY(transaction.execute("INSERT INTO log_entries (log, position, stamp, passages) VALUES (?, ?, ?, ?)",
                                {log, position, random_token(16), passages}));
  return position;
}

Result<void> lock_document_log(store::Transaction& transaction) {
  VOUCH_TRY(advance_counter(transaction, kDocumentLog, 0));
  return {};
}

Result<LogEntry> log_head(store::Reader& reader, std::string_view log) {
  const auto rows = VOUCH_TRY(reader.query(
      "SELECT position, stamp, passages FROM log_entries WHERE log = ? ORDER BY position DESC LIMIT 1", {log}));
  return rows.empty() ? LogEntry{} : entry_from(rows[0]);
}

Result<std::vector<LogEntry>> log_entries(store::Reader& reader, std::string_view log, std::int64_t first,
                                          std::int64_t last) {
  const auto rows = VOUCH_TRY(reader.query(
      "SELECT position, stamp, passages FROM log_entries WHERE log = ? AND position BETWEEN ? AND ? ORDER BY position",
      {log, first, last}));
  std::vector<LogEntry> entries;
  entries.reserve(rows.size());
  for (const auto& row : rows) entries.push_back(entry_from(row));
  return entries;
}

Result<bool> log_holds(store::Reader& reader, std::string_view log, std::int64_t position, std::string_view stamp) {
  if (position == 0) return true;
  const auto entries = VOUCH_TRY(log_entries(reader, log, position, position));
  return !entries.empty() && entries[0].stamp == stamp;
}

}  // namespace vouch::library
