#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/store/database.hpp"

/// Numbered changes, which indexes follow. A position comes from a counter row that stays locked until commit, so
/// positions commit in order and have no gaps.
namespace vouch::library {

/// The log of documents. Each embedder has another for its vectors.
constexpr std::string_view kDocumentLog = "documents";

struct LogEntry {
  std::int64_t position = 0;
  /// Random, so it names this database's history up to here: another database's differs, as does that of one which was
  /// restored and went another way.
  std::string stamp;
  std::int64_t passages = 0;  ///< How many the change added.

  bool operator==(const LogEntry&) const = default;
};

/// Adds to a named counter, which starts at zero, and gives its new value. Other writers of it wait for the commit.
Result<std::int64_t> advance_counter(store::Transaction& transaction, std::string_view name, std::int64_t amount);
Result<std::int64_t> read_counter(store::Reader& reader, std::string_view name);

/// The position of the change that this transaction makes.
Result<std::int64_t> append_to_log(store::Transaction& transaction, std::string_view log, std::int64_t passages);

/// Until the commit, no other writer can change a document.
Result<void> lock_document_log(store::Transaction& transaction);

/// The last entry; position 0 for an empty log.
Result<LogEntry> log_head(store::Reader& reader, std::string_view log);

/// The entries from position `first` to `last`, in order.
Result<std::vector<LogEntry>> log_entries(store::Reader& reader, std::string_view log, std::int64_t first,
                                          std::int64_t last);

/// Whether the log still passes through an entry that was read from it earlier.
Result<bool> log_holds(store::Reader& reader, std::string_view log, std::int64_t position, std::string_view stamp);

}  // namespace vouch::library
