#pragma once

#include <functional>
#include <span>

#include "knowledge/library/document.hpp"

namespace vouch::library {

/// The text of a revision, cut into passages.
struct Content {
  std::string title;
  std::string text;
  std::string hash;  ///< Equal for equal title and text.
  std::vector<Placement> passages;
};

/// A document as an ingest wants it to be.
struct Submission {
  std::string id;
  std::string origin;
  std::string file_hash;
  Labels labels;
  std::optional<Content> content;  ///< Nothing where the text is known to be unchanged.
};

enum class Effect : std::uint8_t {
  kAdded,
  kRevised,
  kRelabelled,
  kUnchanged,
  kRemovedMeanwhile,  ///< Not published: its removal was acknowledged after this ingest began.
};

struct Outcome {
  Effect effect = Effect::kUnchanged;
  std::int64_t position = 0;  ///< Of the change that published the latest revision, now or earlier.
};

struct Occasion {
  Date today;
  std::int64_t began_at = 0;  ///< The head of the document log when the ingest began.
  /// Rows to commit with a change that adds passages, given its position.
  std::function<Result<void>(store::Transaction&, std::int64_t position)> on_new_passages;
};

/// Writes the text in short batches that no reader sees, then publishes all of it in one change. Gives each
/// submission's outcome. Writes nothing if nothing differs. Ids must be distinct.
Result<std::vector<Outcome>> publish(store::Database& database, std::span<const Submission> submissions,
                                     const Occasion& occasion);

/// Once it returns, nothing serves the document's text. NotFound: there is none, or it is already removed.
Result<void> remove_document(store::Database& database, std::string_view id);

}  // namespace vouch::library
