#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "knowledge/index/index.hpp"
#include "knowledge/ingest/passages.hpp"
#include "knowledge/ingest/walk.hpp"

namespace vouch::ingest {

struct Request {
  std::vector<std::filesystem::path> paths;  ///< Files, and folders to walk.
  std::optional<std::string> id;             ///< For one file with one document.
  library::Labels labels;                    ///< They win over a file's front matter.
  Date today;
};

struct Report {
  std::size_t added = 0;
  std::size_t revised = 0;
  std::size_t relabelled = 0;  ///< The same text, with other scopes, dates or labels.
  std::size_t unchanged = 0;
  std::size_t passages = 0;          ///< New ones.
  std::vector<FileProblem> failed;   ///< What could not be read. Everything else was still loaded.
  std::vector<FileProblem> skipped;  ///< Found in a folder, and not a document.
  std::vector<FileProblem> notices;  ///< Loaded, with something that the user should know.
  std::set<std::int64_t> changes;    ///< Those that published these documents, now or earlier: see Embedding::finish.
};

/// Told the report so far, often.
using OnProgress = std::function<void(const Report&)>;

class Ingester {
 public:
  struct Parts {
    store::Database& database;
    index::Index& index;
    const models::TokenCounter& token_counter;
    std::string embedder;  ///< Its id. Each change that adds passages queues a job to embed them.
    PassageSettings passages;
  };

  explicit Ingester(Parts parts) : parts_(std::move(parts)) {}

  /// Returns once keyword search sees every document, in every process. A bad file goes in the report; an error means
  /// that the request was wrong or the database failed, and then each document is either whole or as it was.
  Result<Report> ingest(const Request& request, const OnProgress& on_progress = {}) const;

 private:
  Parts parts_;
};

}  // namespace vouch::ingest
