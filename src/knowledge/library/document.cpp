#include "knowledge/library/document.hpp"

#include <format>

#include "knowledge/access/names.hpp"
#include "knowledge/library/validity.hpp"

namespace vouch::library {
namespace {

Result<std::vector<Document>> select_documents(store::Reader& reader, std::string_view condition,
                                               const store::Row& parameters) {
  const auto rows = VOUCH_TRY(reader.query(
      std::string("SELECT d.id, d.origin, d.file_hash, d.source, d.kind, d.jurisdiction, d.scopes, d.removed, "
                  "d.position, r.key, r.number, r.title, r.content_hash, r.passages, r.valid_from, r.valid_until, "
                  "r.starts_on, r.position FROM documents d JOIN revisions r ON r.key = d.latest WHERE ")
          .append(condition),
      parameters));
  std::vector<Document> documents;
  documents.reserve(rows.size());
  for (const auto& row : rows) {
    documents.push_back({.id = row[0].text(),
                         .origin = row[1].text(),
                         .file_hash = row[2].text(),
                         .source = row[3].text(),
                         .kind = row[4].text(),
                         .jurisdiction = row[5].text(),
                         .scopes = access::split_scopes(row[6].text()),
                         .removed = row[7].integer() != 0,
                         .position = row[8].integer(),
                         .latest = {.key = row[9].integer(),
                                    .number = row[10].integer(),
                                    .title = row[11].text(),
                                    .content_hash = row[12].text(),
                                    .passages = row[13].integer(),
                                    .valid_from = date_from(row[14]),
                                    .valid_until = date_from(row[15]),
                                    .starts_on = date_from(row[16]),
                                    .position = row[17].integer()}});
  }
  return documents;
}

}  // namespace

Labels Labels::over(const Labels& others) const {
  const auto either = [](const auto& given, const auto& other) { return given ? given : other; };
  return {.source = either(source, others.source),
          .kind = either(kind, others.kind),
          .jurisdiction = either(jurisdiction, others.jurisdiction),
          .scopes = either(scopes, others.scopes),
          .valid_from = either(valid_from, others.valid_from),
          .valid_until = either(valid_until, others.valid_until)};
}

Result<void> Labels::check() const {
  if (source) VOUCH_TRY(access::check_name("the source", *source));
  if (kind) VOUCH_TRY(access::check_name("the kind", *kind));
  if (jurisdiction) VOUCH_TRY(access::check_name("the jurisdiction", *jurisdiction));
  for (const auto& scope : scopes.value_or(std::vector<std::string>()))
    VOUCH_TRY(access::check_name("the scope", scope));
  if (valid_from && valid_until && *valid_until < *valid_from) {
    return fail(ErrorCode::kInvalid, std::format("the validity ends on {}, before it starts on {}",
                                                 format_date(*valid_until), format_date(*valid_from)));
  }
  return {};
}

Result<std::optional<Document>> find_document(store::Reader& reader, std::string_view id) {
  auto found = VOUCH_TRY(select_documents(reader, "d.id = ?", {id}));
  if (found.empty()) return std::nullopt;
  return std::move(found.front());
}

Result<std::vector<Document>> documents_from(store::Reader& reader, std::string_view origin) {
  return select_documents(reader, "d.origin = ?", {origin});
}

}  // namespace vouch::library
