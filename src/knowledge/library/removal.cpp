#include "knowledge/library/removal.hpp"

#include <ranges>

#include "knowledge/library/audit.hpp"
#include "knowledge/library/change_log.hpp"
#include "knowledge/library/originals.hpp"
#include "knowledge/library/schema.hpp"
#include "knowledge/library/staging.hpp"

namespace vouch::library {
namespace {

constexpr std::size_t kRemovedInAChange = 500;
constexpr std::int64_t kErasedInAWrite = 2000;

Result<void> take_down(store::Transaction& transaction, const Document& document, std::int64_t position,
                       std::string_view actor) {
  VOUCH_TRY(
      transaction.execute("UPDATE documents SET removed = 1, position = ? WHERE id = ?", {position, document.id}));
  VOUCH_TRY(
      transaction.execute("UPDATE revisions SET removed = ? WHERE document_id = ? AND removed = 0 AND "
                          "number IS NOT NULL",
                          {kRemoved, document.id}));
  VOUCH_TRY(transaction.execute("DELETE FROM clues WHERE document_id = ?", {document.id}));
  const AuditEntry entry = audit_entry(actor, "removed", &document, nullptr);
  return record(transaction, {&entry, 1});
}

/// Whether there was a document to remove, or one on its way in.
Result<bool> withdraw(store::Transaction& transaction, std::string_view id, std::string_view actor) {
  const std::int64_t position = VOUCH_TRY(append_to_log(transaction, kDocumentLog, 0));
  VOUCH_TRY(
      transaction.execute("INSERT INTO removals (document_id, position) VALUES (?, ?) "
                          "ON CONFLICT (document_id) DO UPDATE SET position = excluded.position",
                          {id, position}));
  const bool arriving = VOUCH_TRY(transaction.execute("UPDATE revisions SET removed = ? WHERE document_id = ? AND "
                                                      "removed = 0 AND number IS NULL",
                                                      {kRemoved, id})) > 0;
  if (const auto document = VOUCH_TRY(find_document(transaction, id)); document && !document->removed) {
    VOUCH_TRY(take_down(transaction, *document, position, actor));
    return true;
  }
  const AuditEntry entry{.actor = std::string(actor), .action = "removed", .subject = std::string(id)};
  if (arriving) VOUCH_TRY(record(transaction, {&entry, 1}));
  return arriving;
}

Result<void> erase_revision(store::Transaction& transaction, RevisionKey key) {
  VOUCH_TRY(lock_document_log(transaction));
  VOUCH_TRY(discard(transaction, key));
  const auto kept = VOUCH_TRY(transaction.query("SELECT original FROM revisions WHERE key = ?", {key}));
  if (kept.empty()) return {};
  VOUCH_TRY(transaction.execute("DELETE FROM revision_texts WHERE key = ?", {key}));
  VOUCH_TRY(
      transaction.execute("UPDATE revisions SET title = '', content_hash = '', original = '', file_name = '', "
                          "file_size = 0, removed = ? WHERE key = ?",
                          {kPurged, key}));
  return release_original(transaction, kept[0][0].text());
}

}  // namespace

Result<void> remove_document(store::Database& database, std::string_view id, std::string_view actor) {
  return database.write([&](store::Transaction& transaction) -> Result<void> {
    if (!VOUCH_TRY(withdraw(transaction, id, actor))) return no_such_document(id);
    return {};
  });
}

Result<std::size_t> remove_vanished(store::Database& database, std::span<const Document> documents,
                                    std::string_view actor) {
  std::size_t total = 0;
  for (const auto some : documents | std::views::chunk(kRemovedInAChange)) {
    std::size_t removed = 0;
    VOUCH_TRY(database.write([&](store::Transaction& transaction) -> Result<void> {
      removed = 0;
      const std::int64_t position = VOUCH_TRY(append_to_log(transaction, kDocumentLog, 0));
      for (const Document& seen : some) {
        const auto now = VOUCH_TRY(find_document(transaction, seen.id));
        if (now->removed || now->origin != seen.origin || now->latest.key != seen.latest.key) continue;
        VOUCH_TRY(take_down(transaction, *now, position, actor));
        ++removed;
      }
      return {};
    }));
    total += removed;
  }
  return total;
}

Result<std::set<std::string>> removed_since(store::Reader& reader, std::int64_t position) {
  std::set<std::string> ids;
  for (const auto& row : VOUCH_TRY(reader.query("SELECT document_id FROM removals WHERE position > ?", {position}))) {
    ids.insert(row[0].text());
  }
  return ids;
}

Result<std::vector<RevisionKey>> begin_purge(store::Database& database, std::string_view id, std::string_view actor) {
  std::vector<RevisionKey> keys;
  VOUCH_TRY(database.write([&](store::Transaction& transaction) -> Result<void> {
    keys.clear();
    VOUCH_TRY(withdraw(transaction, id, actor));
    for (const auto& row : VOUCH_TRY(transaction.query("SELECT key FROM revisions WHERE document_id = ?", {id}))) {
      keys.push_back(row[0].integer());
    }
    if (keys.empty()) return no_such_document(id);
    return {};
  }));
  return keys;
}

Result<void> erase_by_passage(store::Database& database, RevisionKey key, std::string_view sql) {
  const auto rows = VOUCH_TRY(database.query("SELECT passages FROM revisions WHERE key = ?", {key}));
  const PassageId end = first_passage_of(key) + (rows.empty() ? 0 : rows[0][0].integer());
  for (PassageId first = first_passage_of(key); first < end; first += kErasedInAWrite) {
    VOUCH_TRY(database.write([&](store::Transaction& transaction) -> Result<void> {
      VOUCH_TRY(transaction.execute(sql, {first, std::min(first + kErasedInAWrite, end) - 1}));
      return {};
    }));
  }
  return {};
}

Result<void> finish_purge(store::Database& database, std::string_view id, std::span<const RevisionKey> keys,
                          std::string_view actor) {
  for (const RevisionKey key : keys) {
    VOUCH_TRY(erase_by_passage(database, key, "DELETE FROM passages WHERE id BETWEEN ? AND ?"));
    VOUCH_TRY(database.write([&](store::Transaction& transaction) { return erase_revision(transaction, key); }));
  }
  return database.write([&](store::Transaction& transaction) -> Result<void> {
    const std::int64_t position = VOUCH_TRY(append_to_log(transaction, kDocumentLog, 0));
    VOUCH_TRY(transaction.execute("UPDATE documents SET position = ? WHERE id = ?", {position, id}));
    VOUCH_TRY(advance_counter(transaction, kPurgeCounter, 1));
    const AuditEntry entry{.actor = std::string(actor), .action = "purged", .subject = std::string(id)};
    return record(transaction, {&entry, 1});
  });
}

}  // namespace vouch::library
