#pragma once

#include "base/core/json.hpp"
#include "base/jobs/worker.hpp"
#include "base/store/migrations.hpp"
#include "knowledge/ingest/ingester.hpp"

/// Files that arrive as bytes. Each is stored at once, and loaded by a job that outlives the process.
namespace vouch::ingest {

store::Schema upload_schema();

struct NewUpload {
  std::string id;
  std::string name;  ///< Of the file. Any folders in it are dropped.
  std::string bytes;
  std::optional<std::string> document_id;  ///< Without one the name serves, unless another file has that.
  library::Labels labels;
  std::string actor;
};

struct Upload {
  std::string id;
  std::string document_id;
  /// "queued", "reading", "loaded", "failed", or "cancelled" where the document was removed first.
  std::string status;
  std::string report;              ///< `report_json` of what it has done so far.
  std::set<std::int64_t> changes;  ///< As in Report.
};

Json report_json(const Report& report);
Json problems_json(const std::vector<FileProblem>& problems);

/// Success means that the file survives a crash. Accepting an id again changes nothing.
/// Invalid: the file is empty, or its name is of no kind that is read. Conflict: another file has the name.
Result<void> accept_upload(store::Database& database, NewUpload upload);

/// NotFound: there is none, or its document was purged.
Result<Upload> find_upload(store::Reader& reader, std::string_view id);

/// The waiting uploads that hold many documents, of which any document may be one.
Result<std::vector<std::string>> uploads_of_many(store::Reader& reader);

/// Erases what is recorded of a document's uploads.
Result<void> forget_uploads(store::Database& database, std::string_view document_id);

class Uploader {
 public:
  struct Parts {
    jobs::Queue& queue;
    const Ingester& ingester;
    std::function<Date()> today;
  };

  explicit Uploader(Parts parts) : parts_(std::move(parts)) {}

  /// For a server's worker.
  jobs::Duty duty() const;

  /// Loads it here, or waits for whoever does.
  Result<void> finish(std::string_view id, const std::stop_token& stop = {}) const;

 private:
  Result<void> run(jobs::Lease& lease, const std::stop_token& stop) const;

  Parts parts_;
};

}  // namespace vouch::ingest
