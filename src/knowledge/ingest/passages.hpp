#pragma once

#include "knowledge/formats/extracted.hpp"
#include "knowledge/library/publish.hpp"
#include "knowledge/models/encoders/encoder.hpp"

namespace vouch::ingest {

/// They apply to revisions made from now on.
struct PassageSettings {
  /// The most tokens in a passage, not counting its title and headings. The default embedder reads no more than 128,
  /// and a question's time grows with this.
  std::size_t tokens = 128;
  /// Whole sentences of up to this many tokens are repeated at the start of the next passage.
  std::size_t overlap = 16;

  /// Invalid: the size is outside 16 to 480, or the overlap is more than half of it.
  Result<void> check() const;
};

/// Identifies a document's title, text and structure.
std::string content_hash(const formats::Extracted& document);

/// Cuts a document into passages. None crosses a heading, a slide or a sheet, a table row stands alone, and a sentence
/// is cut only if it is longer than a passage. Neighbours in a section touch or overlap. Page breaks play no part,
/// since an edit moves all the later ones.
library::Content cut_into_passages(const formats::Extracted& document, const models::TokenCounter& counter,
                                   const PassageSettings& settings);

}  // namespace vouch::ingest
