#include "knowledge/library/staging.hpp"

#include <algorithm>

#include "knowledge/library/change_log.hpp"
#include "knowledge/library/originals.hpp"
#include "knowledge/library/removal.hpp"

namespace vouch::library {
namespace {

// These keep each write to some milliseconds, since runs wait behind it on SQLite.
constexpr std::size_t kRowsInABatch = 2000;
constexpr std::size_t kBytesInABatch = 4 * kPartBytes;

class BatchedInsert {
 public:
  BatchedInsert(store::Database& database, std::int64_t began_at, std::string_view sql)
      : database_(database), began_at_(began_at), sql_(sql) {}

  Result<void> add(const Submission& owner, std::size_t bytes, store::Row row) {
    rows_.push_back(std::move(row));
    owners_.push_back(&owner);
    bytes_ += bytes;
    return rows_.size() < kRowsInABatch && bytes_ < kBytesInABatch ? Result<void>() : flush();
  }

  Result<void> flush() {
    if (rows_.empty()) return {};
    VOUCH_TRY(database_.write([&](store::Transaction& transaction) -> Result<void> {
      VOUCH_TRY(lock_document_log(transaction));
      const auto removed = VOUCH_TRY(removed_since(transaction, began_at_));
      if (removed.empty()) return transaction.execute_each(sql_, rows_);
      store::Rows wanted;
      for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (!removed.contains(owners_[i]->id)) wanted.push_back(rows_[i]);
      }
      return transaction.execute_each(sql_, wanted);
    }));
    rows_.clear();
    owners_.clear();
    bytes_ = 0;
    return {};
  }

 private:
  store::Database& database_;
  std::int64_t began_at_;
  std::string_view sql_;
  store::Rows rows_;
  std::vector<const Submission*> owners_;
  std::size_t bytes_ = 0;
};

bool has_bytes(const Submission& submission) { return submission.content || submission.original; }

Result<std::vector<RevisionKey>> insert_revisions(store::Database& database, std::span<const Submission> submissions,
                                                  std::int64_t began_at) {
  std::vector<RevisionKey> keys(submissions.size());
  const auto count = std::ranges::count_if(submissions, has_bytes);
  if (count == 0) return keys;
  VOUCH_TRY(database.write([&](store::Transaction& transaction) -> Result<void> {
    VOUCH_TRY(lock_document_log(transaction));
    const auto removed = VOUCH_TRY(removed_since(transaction, began_at));
    RevisionKey key = VOUCH_TRY(advance_counter(transaction, "revision keys", count)) - count;
    const Content no_content;
    store::Rows rows;
    for (std::size_t i = 0; i < submissions.size(); ++i) {
      const Submission& submission = submissions[i];
      if (!has_bytes(submission)) continue;
      keys[i] = ++key;
      if (removed.contains(submission.id)) continue;
      const Content& content = submission.content ? *submission.content : no_content;
      rows.push_back({key, submission.id, content.title, content.hash, content.passages.size(),
                      submission.original ? submission.original->hash : ""});
    }
    return transaction.execute_each(
        "INSERT INTO revisions (key, document_id, title, content_hash, passages, original, ingested_at) "
        "VALUES (?, ?, ?, ?, ?, ?, now_ms())",
        rows);
  }));
  return keys;
}

}  // namespace

Result<std::vector<RevisionKey>> stage(store::Database& database, std::span<const Submission> submissions,
                                       std::int64_t began_at) {
  auto keys = VOUCH_TRY(insert_revisions(database, submissions, began_at));
  BatchedInsert parts(database, began_at,
                      "INSERT INTO originals (hash, number, bytes) VALUES (?, ?, ?) ON CONFLICT DO NOTHING");
  BatchedInsert texts(database, began_at, "INSERT INTO revision_texts (key, text) VALUES (?, ?)");
  BatchedInsert passages(database, began_at,
                         "INSERT INTO passages (id, revision_key, start_byte, section, headings, place, scanned, text) "
                         "VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    const Submission& submission = submissions[i];
    const auto& file = submission.original;
    for (std::size_t at = 0; file && at < file->bytes.size(); at += kPartBytes) {
      store::Row row{file->hash, at / kPartBytes};
      const std::size_t size = row.emplace_back(store::Blob{file->bytes.substr(at, kPartBytes)}).blob().size();
      VOUCH_TRY(parts.add(submission, size, std::move(row)));
    }
    const auto& content = submission.content;
    if (!content) continue;
    store::Row whole{keys[i]};
    whole.emplace_back(content->text);
    VOUCH_TRY(texts.add(submission, content->text.size(), std::move(whole)));
    PassageId id = first_passage_of(keys[i]);
    for (const Placement& at : content->passages) {
      const std::string_view words = at.span.of(content->text);
      VOUCH_TRY(passages.add(submission, words.size(),
                             {id++, keys[i], at.span.start, at.section, at.headings, at.place, at.scanned, words}));
    }
  }
  for (BatchedInsert* rest : {&parts, &texts, &passages}) VOUCH_TRY(rest->flush());
  return keys;
}

Result<bool> hold(store::Transaction& transaction, RevisionKey key) {
  return VOUCH_TRY(transaction.execute("UPDATE revisions SET held = 1 WHERE key = ? AND removed = 0", {key})) == 1;
}

Result<void> discard(store::Transaction& transaction, RevisionKey key) {
  const auto gone = VOUCH_TRY(
      transaction.query("DELETE FROM revisions WHERE key = ? AND position IS NULL RETURNING original", {key}));
  if (gone.empty()) return {};
  VOUCH_TRY(transaction.execute("DELETE FROM revision_texts WHERE key = ?", {key}));
  VOUCH_TRY(transaction.execute("DELETE FROM passages WHERE revision_key = ?", {key}));
  return release_original(transaction, gone[0][0].text());
}

Result<void> discard_abandoned(store::Database& database) {
  const auto abandoned = VOUCH_TRY(
      database.query("SELECT key FROM revisions WHERE position IS NULL AND held = 0 AND ingested_at < now_ms() - ?",
                     {Milliseconds(std::chrono::days(1)).count()}));
  if (abandoned.empty()) return {};
  return database.write([&](store::Transaction& transaction) -> Result<void> {
    VOUCH_TRY(lock_document_log(transaction));
    for (const auto& row : abandoned) VOUCH_TRY(discard(transaction, row[0].integer()));
    return {};
  });
}

}  // namespace vouch::library
