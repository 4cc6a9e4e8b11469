#pragma once

#include "knowledge/ingest/ingester.hpp"

namespace vouch::ingest {

/// Gathers one ingest's documents into changes of a bounded size, and counts what becomes of them.
class Publisher {
 public:
  Publisher(const Ingester::Parts& parts, const Request& request, std::int64_t began_at, Report& report,
            const OnProgress& on_progress)
      : parts_(parts), request_(request), began_at_(began_at), report_(report), on_progress_(on_progress) {}

  /// `shown` is its file, for the report. One that is not `counted` is in the report only if it changes.
  Result<void> submit(const std::filesystem::path& shown, library::Submission submission, bool counted = true);

  /// Publishes those that wait.
  Result<void> flush();

 private:
  struct Source {
    std::filesystem::path shown;
    bool counted = true;
  };

  void count(const Source& source, const library::Submission& submission, const library::Outcome& outcome);

  const Ingester::Parts& parts_;
  const Request& request_;
  std::int64_t began_at_;
  Report& report_;
  const OnProgress& on_progress_;
  std::vector<library::Submission> waiting_;
  std::vector<Source> sources_;  // Of `waiting_`.
  std::size_t waiting_passages_ = 0;
  std::size_t waiting_bytes_ = 0;
};

}  // namespace vouch::ingest
