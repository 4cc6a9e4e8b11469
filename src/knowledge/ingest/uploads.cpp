#include "knowledge/ingest/uploads.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "base/core/hash.hpp"
#include "knowledge/formats/extract.hpp"
#include "knowledge/ingest/naming.hpp"
#include "knowledge/library/originals.hpp"
#include "knowledge/library/staging.hpp"

namespace vouch::ingest {
namespace {

constexpr std::string_view kJobKind = "upload";
constexpr std::size_t kLongestName = 255;
/// A file that ends this many servers in a row is given up.
constexpr std::int64_t kMostLapses = 3;

Result<std::string> safe_name(std::string_view given) {
  std::string name(text::trim(std::filesystem::path(plain_id(given)).filename().native()));
  VOUCH_TRY(text::check_text("the file's name", name, kLongestName));
  if (std::ranges::any_of(name, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; })) {
    return fail(ErrorCode::kInvalid, "the file's name holds a control character");
  }
  if (formats::is_supported(name)) return name;
  return fail_in(name, formats::extract(name, "").error());
}

Result<bool> has_another_file(store::Reader& reader, const std::string& id, const std::string& hash) {
  const auto document = VOUCH_TRY(library::find_document(reader, id));
  if (document && !document->removed && document->latest.original.hash != hash) return true;
  return !VOUCH_TRY(reader.query("SELECT 1 FROM uploads u JOIN revisions r ON r.key = u.held "
                                 "WHERE u.document_id = ? AND u.hash <> ? AND r.removed = 0",
                                 {id, hash}))
              .empty();
}

Result<void> note(store::Transaction& transaction, std::string_view id, std::string_view status, const Report& report) {
  VOUCH_TRY(transaction.execute("UPDATE uploads SET status = ?, report = ?, changes = ? WHERE id = ?",
                                {status, dump_json(report_json(report)), dump_json(report.changes), id}));
  return {};
}

}  // namespace

store::Schema upload_schema() {
  // `held` is the unpublished revision that keeps the file, until the job ends.
  return {.feature = "uploads",
          .migrations = {{
              R"(CREATE TABLE uploads (
                   id TEXT PRIMARY KEY, document_id TEXT NOT NULL, many BIGINT NOT NULL, name TEXT NOT NULL,
                   hash TEXT NOT NULL, size BIGINT NOT NULL, held BIGINT, labels TEXT NOT NULL, actor TEXT NOT NULL,
                   accepted_at BIGINT NOT NULL, status TEXT NOT NULL, report TEXT NOT NULL, changes TEXT NOT NULL))",
              "CREATE INDEX uploads_by_document ON uploads (document_id)",
          }}};
}

Json problems_json(const std::vector<FileProblem>& problems) {
  Json list = Json::array();
  for (const auto& [path, message] : problems) list.push_back({{"path", path.string()}, {"message", message}});
  return list;
}

Json report_json(const Report& report) {
  return {{"added", report.added},
          {"revised", report.revised},
          {"relabelled", report.relabelled},
          {"unchanged", report.unchanged},
          {"removed", report.removed},
          {"passages", report.passages},
          {"failed", problems_json(report.failed)},
          {"skipped", problems_json(report.skipped)},
          {"notices", problems_json(report.notices)}};
}

Result<void> accept_upload(store::Database& database, NewUpload upload) {
  VOUCH_TRY(upload.labels.check());
  const std::string name = VOUCH_TRY(safe_name(upload.name));
  if (upload.bytes.empty()) return fail(ErrorCode::kInvalid, "the file is empty");
  const bool many = !upload.document_id && holds_many_documents(name);
  library::Submission carrier{.id = upload.document_id.value_or(name)};
  const library::File& file = carrier.original.emplace(name, sha256(upload.bytes));
  carrier.original->bytes = std::move(upload.bytes);

  const std::int64_t now = VOUCH_TRY(library::log_head(database, library::kDocumentLog)).position;
  const library::RevisionKey held = VOUCH_TRY(library::stage(database, {&carrier, 1}, now)).front();
  Result<void> accepted;
  VOUCH_TRY(database.write([&](store::Transaction& transaction) -> Result<void> {
    accepted = {};
    VOUCH_TRY(library::lock_document_log(transaction));
    if (!VOUCH_TRY(transaction.query("SELECT 1 FROM uploads WHERE id = ?", {upload.id})).empty()) {
      return library::discard(transaction, held);
    }
    if (!upload.document_id && !many && VOUCH_TRY(has_another_file(transaction, carrier.id, file.hash))) {
      accepted = fail(ErrorCode::kConflict, std::format("\"{}\" is a different file; give that as \"id\" to replace "
                                                        "it, or another id to keep both",
                                                        carrier.id));
    } else if (!VOUCH_TRY(library::hold(transaction, held))) {
      accepted = fail(ErrorCode::kConflict, std::format("\"{}\" was removed during this upload", carrier.id));
    }
    if (!accepted) return library::discard(transaction, held);
    VOUCH_TRY(transaction.execute("INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'queued', ?, '[]')",
                                  {upload.id, carrier.id, many, name, file.hash, file.bytes.size(), held,
                                   library::to_column(upload.labels), upload.actor, now, dump_json(report_json({}))}));
    return jobs::enqueue(transaction, {.id = upload.id, .kind = std::string(kJobKind)});
  }));
  return accepted;
}

Result<Upload> find_upload(store::Reader& reader, std::string_view id) {
  const auto rows =
      VOUCH_TRY(reader.query("SELECT document_id, status, report, changes FROM uploads WHERE id = ?", {id}));
  if (rows.empty()) return fail(ErrorCode::kNotFound, std::format("there is no upload \"{}\"", id));
  const store::Row& row = rows.front();
  const Json changes = VOUCH_TRY(parse_json(row[3].text()));
  return Upload{std::string(id), row[0].text(), row[1].text(), row[2].text(), changes.get<std::set<std::int64_t>>()};
}

Result<std::vector<std::string>> uploads_of_many(store::Reader& reader) {
  std::vector<std::string> ids;
  for (const auto& row :
       VOUCH_TRY(reader.query("SELECT id FROM uploads WHERE many = 1 AND held IS NOT NULL ORDER BY held"))) {
    ids.push_back(row[0].text());
  }
  return ids;
}

Result<void> forget_uploads(store::Database& database, std::string_view document_id) {
  return database.write([&](store::Transaction& transaction) -> Result<void> {
    // Not one that was accepted after the purge began, whose file is still held.
    VOUCH_TRY(
        transaction.execute("DELETE FROM uploads WHERE document_id = ? AND NOT EXISTS "
                            "(SELECT 1 FROM revisions r WHERE r.key = uploads.held AND r.removed = 0)",
                            {document_id}));
    return {};
  });
}

jobs::Duty Uploader::duty() const {
  return {.kind = std::string(kJobKind),
          .handler = [self = *this](jobs::Lease& lease, const std::stop_token& stop) { return self.run(lease, stop); }};
}

Result<void> Uploader::finish(std::string_view id, const std::stop_token& stop) const {
  return parts_.queue.run_or_wait(id, duty().handler, stop);
}

Result<void> Uploader::run(jobs::Lease& lease, const std::stop_token& stop) const {
  enum Column : std::uint8_t { kDocument, kMany, kName, kHash, kSize, kHeld, kLabels, kActor, kAcceptedAt };
  store::Database& database = parts_.queue.database();
  const std::string& id = lease.job().id;
  const auto rows = VOUCH_TRY(database.query(
      "SELECT document_id, many, name, hash, size, held, labels, actor, accepted_at FROM uploads WHERE id = ?", {id}));
  if (rows.empty()) return {};
  const store::Row& row = rows.front();
  // Uploads of one document take effect in the order that they came.
  for (const auto& earlier : VOUCH_TRY(database.query(
           "SELECT id FROM uploads WHERE document_id = ? AND held < ? ORDER BY held", {row[kDocument], row[kHeld]}))) {
    VOUCH_TRY(finish(earlier[0].text(), stop));
  }
  const auto end = [&](std::string_view status, const Report& report) {
    return lease.complete([&](store::Transaction& transaction) -> Result<void> {
      VOUCH_TRY(library::lock_document_log(transaction));
      VOUCH_TRY(library::discard(transaction, row[kHeld].integer()));
      VOUCH_TRY(transaction.execute("UPDATE uploads SET held = NULL WHERE id = ?", {id}));
      return note(transaction, id, status, report);
    });
  };
  if (lease.job().lapses >= kMostLapses) {
    return end("failed", {.failed = {{row[kName].text(), "the server ended each time that it read this file"}}});
  }

  Uploaded uploaded{.file = {row[kName].text(), row[kHash].text()}, .accepted_at = row[kAcceptedAt].integer()};
  const library::Revision held{.key = row[kHeld].integer(),
                               .original = {.hash = uploaded.file.hash, .size = row[kSize].integer()}};
  const auto read = library::read_original(database, held, [&](std::string_view part) -> Result<void> {
    uploaded.file.bytes += part;
    return {};
  });
  if (!read && read.error().code == ErrorCode::kNotFound) return end("cancelled", {});
  VOUCH_TRY(read);

  const auto tell = [&](const Report& so_far) {
    std::ignore = lease.write([&](store::Transaction& transaction) { return note(transaction, id, "reading", so_far); },
                              jobs::Progress::kNone);
  };
  tell({});
  Request request{.labels = library::labels_in(row[kLabels].text()),
                  .today = parts_.today(),
                  .actor = row[kActor].text(),
                  .uploaded = &uploaded,
                  .stop = stop};
  if (row[kMany].integer() == 0) request.id = row[kDocument].text();
  const Report report = VOUCH_TRY(parts_.ingester.ingest(request, tell));
  if (stop.stop_requested()) return {};
  return end(!report.changes.empty() ? "loaded" : report.failed.empty() ? "cancelled" : "failed", report);
}

}  // namespace vouch::ingest
