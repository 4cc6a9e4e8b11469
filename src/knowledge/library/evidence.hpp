#pragma once

#include <optional>

#include "knowledge/library/passage.hpp"

namespace vouch::library {

/// A passage that a search found, and why. It holds no text, so storing it needs no rights.
struct Evidence {
  PassageId passage = 0;
  float keywords = 0;          ///< BM25, as a share of the best passage's.
  float similarity = 0;        ///< The cosine of the vectors.
  std::optional<float> logit;  ///< The reranker's, if it read the passage.
  float rank = 0;              ///< All of them blended, on the logit's scale. Evidence is ordered by it.
  bool named = false;          ///< The question holds its document's title.
  bool row_named = false;      ///< It is a table row, and the question holds its label.
  bool linked = false;         ///< The best passage holds its document's title.
  bool elsewhere = false;      ///< It is of a jurisdiction other than the preferred ones.

  /// `rank` from 0 to 1, for people. It orders evidence; it is not the confidence of an answer.
  double score() const;

  bool operator==(const Evidence&) const = default;
};

}  // namespace vouch::library
