#include "knowledge/ingest/ingester.hpp"

#include "knowledge/ingest/load.hpp"
#include "knowledge/library/staging.hpp"

namespace vouch::ingest {
namespace {

Result<void> check(const Request& request) {
  VOUCH_TRY(request.labels.check());
  if (!request.id || request.uploaded != nullptr) return {};
  VOUCH_TRY(text::check_text("the id", *request.id, kLongestId));
  if (text::trim(*request.id).empty()) return fail(ErrorCode::kInvalid, "the id is empty");
  std::error_code ignored;
  if (request.paths.size() != 1 || std::filesystem::is_directory(request.paths.front(), ignored)) {
    return fail(ErrorCode::kInvalid, "an id names one document, so give exactly one file with it");
  }
  return {};
}

}  // namespace

Result<Report> Ingester::ingest(const Request& request, const OnProgress& on_progress) const {
  VOUCH_TRY(check(request));
  VOUCH_TRY(parts_.passages.check());
  VOUCH_TRY(library::discard_abandoned(parts_.database));
  const auto head = VOUCH_TRY(library::log_head(parts_.database, library::kDocumentLog));
  const std::int64_t began_at = request.uploaded != nullptr ? request.uploaded->accepted_at : head.position;
  Report report = VOUCH_TRY(Load(parts_, request, on_progress, began_at).run());
  if (report.passages > 0 || report.removed > 0) VOUCH_TRY(parts_.index.compact());
  return report;
}

Result<std::size_t> Ingester::vectors_pending(const std::set<std::int64_t>& changes) const {
  std::size_t pending = 0;
  for (const std::int64_t position : changes) {
    pending += VOUCH_TRY(index::vectors_missing(parts_.database, parts_.embedder, position));
  }
  return pending;
}

}  // namespace vouch::ingest
