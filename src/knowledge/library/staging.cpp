#include "knowledge/library/staging.hpp"

#include <algorithm>

#include "knowledge/library/change_log.hpp"

namespace vouch::library {
namespace {

/// Keeps each write to some milliseconds, since runs wait behind it on SQLite.
constexpr std::size_t kRowsInABatch = 2000;

class BatchedInsert {
 public:
  BatchedInsert(store::Database& database, std::string_view sql) : database_(database), sql_(sql) {}

  Result<void> add(store::Row row) {
    rows_.push_back(std::move(row));
    return rows_.size() < kRowsInABatch ? Result<void>() : flush();
  }

  Result<void> flush() {
    if (rows_.empty()) return {};
    VOUCH_TRY(database_.write([&](store::Transaction& transaction) { return transaction.execute_each(sql_, rows_); }));
    rows_.clear();
    return {};
  }

 private:
  store::Database& database_;
  std::string_view sql_;
  store::Rows rows_;
};

Result<std::vector<RevisionKey>> insert_revisions(store::Database& database, std::span<const Submission> submissions) {
  std::vector<RevisionKey> keys(submissions.size());
  const auto count = std::ranges::count_if(submissions, [](const Submission& one) { return one.content.has_value(); });
  if (count == 0) return keys;
  VOUCH_TRY(database.write([&](store::Transaction& transaction) -> Result<void> {
    RevisionKey key = VOUCH_TRY(advance_counter(transaction, "revision keys", count)) - count;
    store::Rows rows;
    for (std::size_t i = 0; i < submissions.size(); ++i) {
      const auto& content = submissions[i].content;
      if (!content) continue;
      keys[i] = ++key;
      rows.push_back({key, submissions[i].id, content->title, content->hash, content->passages.size()});
    }
    return transaction.execute_each(
        "INSERT INTO revisions (key, document_id, title, content_hash, passages, removed, ingested_at) "
        "VALUES (?, ?, ?, ?, ?, 0, now_ms())",
        rows);
  }));
  return keys;
}

}  // namespace

Result<std::vector<RevisionKey>> stage(store::Database& database, std::span<const Submission> submissions) {
  const auto keys = VOUCH_TRY(insert_revisions(database, submissions));
  BatchedInsert texts(database, "INSERT INTO revision_texts (key, text) VALUES (?, ?)");
  BatchedInsert passages(database,
                         "INSERT INTO passages (id, revision_key, start_byte, section, headings, place, scanned, text) "
                         "VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    const auto& content = submissions[i].content;
    if (!content) continue;
    VOUCH_TRY(texts.add({keys[i], content->text}));
    PassageId id = first_passage_of(keys[i]);
    for (const Placement& at : content->passages) {
      VOUCH_TRY(passages.add(
          {id++, keys[i], at.span.start, at.section, at.headings, at.place, at.scanned, at.span.of(content->text)}));
    }
  }
  VOUCH_TRY(texts.flush());
  VOUCH_TRY(passages.flush());
  return keys;
}

Result<void> discard(store::Transaction& transaction, RevisionKey key) {
  if (VOUCH_TRY(transaction.execute("DELETE FROM revisions WHERE key = ? AND position IS NULL", {key})) == 0) return {};
  VOUCH_TRY(transaction.execute("DELETE FROM revision_texts WHERE key = ?", {key}));
  VOUCH_TRY(transaction.execute("DELETE FROM passages WHERE revision_key = ?", {key}));
  return {};
}

Result<void> discard_abandoned(store::Database& database) {
  const auto abandoned =
      VOUCH_TRY(database.query("SELECT key FROM revisions WHERE position IS NULL AND ingested_at < now_ms() - ?",
                               {Milliseconds(std::chrono::days(1)).count()}));
  if (abandoned.empty()) return {};
  return database.write([&](store::Transaction& transaction) -> Result<void> {
    for (const auto& row : abandoned) VOUCH_TRY(discard(transaction, row[0].integer()));
    return {};
  });
}

}  // namespace vouch::library
