#include "service/api/loading.hpp"

#include <algorithm>
#include <format>

namespace vouch::api {

Result<ingest::Report> load_documents(Parts& parts, const ingest::Request& request, Await await,
                                      const OnProgress& on_progress) {
  const auto tell_read = [&](const ingest::Report& so_far) {
    const std::size_t documents = so_far.added + so_far.revised + so_far.relabelled + so_far.unchanged;
    on_progress(std::format("Reading: {} documents, {} new passages", documents, so_far.passages));
  };
  const ingest::Ingester& ingester = *VOUCH_TRY(parts.ingester());
  ingest::Report report = VOUCH_TRY(ingester.ingest(request, tell_read));
  if (await == Await::kKeywords || VOUCH_TRY(ingester.vectors_pending(report.changes)) == 0) return report;

  std::size_t embedded = 0;
  const auto tell_embedded = [&](std::size_t passages) {
    embedded += passages;
    on_progress(std::format("Embedding: {} of {} passages", embedded, std::max(embedded, report.passages)));
  };
  if (const auto finished = VOUCH_TRY(parts.embedding())->finish(report.changes, tell_embedded, request.stop);
      !finished && !request.stop.stop_requested()) {
    return fail_in("the text is loaded, but not all of its vectors; ingest it again to finish them", finished.error());
  }
  return report;
}

}  // namespace vouch::api
