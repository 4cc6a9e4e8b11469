#pragma once

#include "knowledge/formats/contained.hpp"
#include "knowledge/index/index.hpp"
#include "knowledge/ingest/passages.hpp"
#include "knowledge/ingest/request.hpp"

namespace vouch::ingest {

class Ingester {
 public:
  struct Parts {
    store::Database& database;
    index::Index& index;
    const models::TokenCounter& token_counter;
    std::string embedder;  ///< Its id. Each change that adds passages queues a job to embed them.
    PassageSettings passages;
    formats::Containment parsers;
  };

  explicit Ingester(Parts parts) : parts_(std::move(parts)) {}

  /// Returns once keyword search sees every document, in every process. A bad file goes in the report; an error means
  /// that the request was wrong or the database failed, and then each document is either whole or as it was.
  Result<Report> ingest(const Request& request, const OnProgress& on_progress = {}) const;

  /// How many passages of these changes have no vector yet.
  Result<std::size_t> vectors_pending(const std::set<std::int64_t>& changes) const;

 private:
  Parts parts_;
};

}  // namespace vouch::ingest
