#include "knowledge/ingest/ingester.hpp"

#include <format>

#include "base/core/hash.hpp"
#include "base/system/files.hpp"
#include "knowledge/formats/extract.hpp"
#include "knowledge/ingest/embedding.hpp"
#include "knowledge/ingest/naming.hpp"
#include "knowledge/ingest/stated_labels.hpp"
#include "knowledge/library/staging.hpp"

namespace vouch::ingest {
namespace {

// One change publishes about this much, which keeps its transaction short.
constexpr std::size_t kDocumentsInAChange = 1000;
constexpr std::size_t kPassagesInAChange = 4000;

constexpr std::size_t kLongestId = 1000;
constexpr std::size_t kMostPassages = 1UZ << library::kOrdinalBits;

/// One call of `ingest`. An error from its methods is the database's; a file's own goes in the report.
class Load {
 public:
  Load(const Ingester::Parts& parts, const Request& request, const OnProgress& on_progress, std::int64_t began_at)
      : parts_(parts), request_(request), on_progress_(on_progress), began_at_(began_at) {}

  Result<Report> run() {
    Walk found = walk(request_.paths);
    report_.failed = std::move(found.failed);
    report_.skipped = std::move(found.skipped);
    for (const FoundFile& file : found.files) VOUCH_TRY(add_file(file));
    VOUCH_TRY(publish());
    return std::move(report_);
  }

 private:
  /// False, with the file in the report, if `result` is an error.
  template <typename T>
  bool usable(const FoundFile& file, const Result<T>& result) {
    if (!result) report_.failed.push_back({file.shown, result.error().message});
    return result.has_value();
  }

  Result<Naming> name(const FoundFile& file, std::string_view file_hash) const {
    if (!request_.id) return name_document(parts_.database, file, file_hash, ids_);
    auto document = VOUCH_TRY(library::find_document(parts_.database, *request_.id));
    return Naming{.id = *request_.id, .document = std::move(document)};
  }

  Result<void> add_file(const FoundFile& file) {
    const auto bytes = system::read_file(file.absolute, formats::kMaxFileBytes);
    if (!usable(file, bytes)) return {};
    const std::string file_hash = sha256(*bytes);
    const Naming naming = VOUCH_TRY(name(file, file_hash));
    library::Submission whole{.id = naming.id, .origin = path_text(file.absolute), .file_hash = file_hash};
    if (naming.document && !naming.document->removed && naming.document->file_hash == file_hash) {
      whole.labels = request_.labels;
      return submit(file, std::move(whole));
    }
    auto extraction = formats::extract(file.name, *bytes);
    if (!usable(file, extraction)) return {};
    for (const Error& problem : extraction->problems) report_.failed.push_back({file.shown, problem.message});
    if (request_.id && extraction->documents.size() > 1) {
      report_.failed.push_back({file.shown, "it holds several documents, so one id cannot name them"});
      return {};
    }
    if (!extraction->problems.empty()) whole.file_hash += " in part";  // So that the next ingest reads it again.
    for (formats::Extracted& document : extraction->documents) {
      if (!document.id.empty() && !request_.id) {
        VOUCH_TRY(add_document(file, document, {.id = document.id, .origin = whole.origin}));
        continue;
      }
      if (document.title.empty()) document.title = path_text(file.name.stem());
      if (!naming.taken_id.empty()) {
        report_.notices.push_back({file.shown, std::format("loaded as \"{0}\", since \"{1}\" is a different file; to "
                                                           "replace that one, remove this and use --id \"{1}\"",
                                                           naming.id, naming.taken_id)});
      }
      VOUCH_TRY(add_document(file, document, whole));
    }
    return {};
  }

  Result<void> add_document(const FoundFile& file, const formats::Extracted& document, library::Submission submission) {
    const auto stated = labels_from(document.properties);
    if (!usable(file, stated) || !usable(file, text::check_text("a document's id", submission.id, kLongestId)))
      return {};
    submission.labels = request_.labels.over(*stated);
    if (!usable(file, submission.labels.check())) return {};
    const auto before = VOUCH_TRY(library::find_document(parts_.database, submission.id));
    if (!before || before->removed || before->latest.content_hash != content_hash(document)) {
      submission.content = cut_into_passages(document, parts_.token_counter, parts_.passages);
      if (submission.content->passages.size() >= kMostPassages) {
        report_.failed.push_back({file.shown, std::format("it has more than {} passages", kMostPassages)});
        return {};
      }
    }
    return submit(file, std::move(submission));
  }

  Result<void> submit(const FoundFile& file, library::Submission submission) {
    if (!ids_.insert(submission.id).second) {
      report_.failed.push_back(
          {file.shown, std::format("the id \"{}\" is used by an earlier file too", submission.id)});
      return {};
    }
    if (submission.content) waiting_passages_ += submission.content->passages.size();
    waiting_.push_back(std::move(submission));
    return waiting_.size() < kDocumentsInAChange && waiting_passages_ < kPassagesInAChange ? Result<void>() : publish();
  }

  Result<void> publish() {
    const library::Occasion occasion{.today = request_.today,
                                     .began_at = began_at_,
                                     .on_new_passages = [&](store::Transaction& transaction, std::int64_t position) {
                                       return plan_embedding(transaction, parts_.embedder, position);
                                     }};
    const auto outcomes = VOUCH_TRY(library::publish(parts_.database, waiting_, occasion));
    const std::size_t passages_before = report_.passages;
    for (std::size_t i = 0; i < outcomes.size(); ++i) count(waiting_[i], outcomes[i]);
    waiting_.clear();
    waiting_passages_ = 0;
    if (report_.passages > passages_before) VOUCH_TRY(parts_.index.catch_up());
    if (on_progress_) on_progress_(report_);
    return {};
  }

  void count(const library::Submission& submission, const library::Outcome& outcome) {
    switch (outcome.effect) {
      case library::Effect::kRemovedMeanwhile:
        report_.skipped.push_back(
            {submission.origin, std::format("\"{}\" was removed during this ingest", submission.id)});
        return;
      case library::Effect::kAdded:
      case library::Effect::kRevised:
        ++(outcome.effect == library::Effect::kAdded ? report_.added : report_.revised);
        report_.passages += submission.content->passages.size();
        break;
      case library::Effect::kRelabelled:
        ++report_.relabelled;
        break;
      case library::Effect::kUnchanged:
        ++report_.unchanged;
        break;
    }
    report_.changes.insert(outcome.position);
  }

  const Ingester::Parts& parts_;
  const Request& request_;
  const OnProgress& on_progress_;
  std::int64_t began_at_;
  Report report_;
  std::set<std::string> ids_;
  std::vector<library::Submission> waiting_;
  std::size_t waiting_passages_ = 0;
};

Result<void> check(const Request& request) {
  VOUCH_TRY(request.labels.check());
  if (!request.id) return {};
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
  Report report = VOUCH_TRY(Load(parts_, request, on_progress, head.position).run());
  if (report.passages > 0) VOUCH_TRY(parts_.index.compact());
  return report;
}

}  // namespace vouch::ingest
