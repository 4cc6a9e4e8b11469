#pragma once

#include <span>
#include <string>
#include <string_view>

#include "knowledge/index/vectors.hpp"

namespace vouch::index {

/// The vectors in a segment's payload, one a row.
class VectorSegment {
 public:
  explicit VectorSegment(std::string_view payload);

  /// `vectors` are in the order of their passages' ids, and of one length.
  static std::string build(std::span<const PassageVector> vectors);

  /// The cosine of a row and a query of the same embedder.
  float similarity(std::size_t row, const Quantised& query) const;

  std::span<const library::PassageId> passages;  ///< Sorted.
  std::span<const text::Language> languages;

 private:
  std::span<const float> scales_;
  std::span<const std::int8_t> values_;
};

}  // namespace vouch::index
