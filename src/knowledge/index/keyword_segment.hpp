#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/store/database.hpp"
#include "knowledge/index/segment.hpp"
#include "knowledge/library/passage.hpp"

namespace vouch::index {

/// A term's occurrences in one passage.
struct Posting {
  std::uint32_t row : 24;
  std::uint32_t count : 8;
};

/// The inverted index in a segment's payload.
class KeywordSegment {
 public:
  explicit KeywordSegment(std::string_view payload);

  /// Indexes the passages that a range of the document log published.
  static Result<std::string> build(store::Reader& reader, LogRange range);

  std::span<const Posting> postings(std::string_view term) const;

  std::span<const library::PassageId> passages;  ///< By row.
  std::span<const std::uint32_t> lengths;        ///< By row, in terms.

 private:
  std::span<const std::uint64_t> term_hashes_;  // Sorted.
  std::span<const std::uint32_t> starts_;       // Of each term's postings, and one past the last.
  std::span<const Posting> postings_;
};

}  // namespace vouch::index
