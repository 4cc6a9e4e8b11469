#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/result.hpp"
#include "knowledge/formats/extracted.hpp"
#include "knowledge/formats/limits.hpp"

namespace vouch::formats {

/// Collects one document's blocks. It cleans every text, skips blank ones, and finds the structure that wording
/// shows, so that all formats agree on it.
class Writer {
 public:
  /// Where the blocks from now on are found.
  void set_place(std::string place) { place_ = std::move(place); }
  void set_scanned(bool scanned) { scanned_ = scanned; }

  void heading(std::string_view text, int level);

  /// A paragraph, unless its wording makes it a heading, an article, or a list item nested `depth` deep.
  void paragraph(std::string_view text, int depth = 0);

  /// A paragraph set wholly in bold: a heading if it is short and text follows.
  void bold_paragraph(std::string_view text);

  /// A list item whose marker the format supplies.
  void item(std::string_view marker, std::string_view text, int depth);

  /// A block whose wording is not looked into, such as a line of code.
  void verbatim(std::string_view text, Block::Kind kind = Block::Kind::kParagraph);

  const std::vector<Block>& blocks() const { return blocks_; }

  /// Counts text that is held on the way to being written.
  void charge(std::size_t bytes) { bytes_ += bytes; }

  /// True past kMaxTextBytes: nothing more is kept, and `finish` fails.
  bool full() const { return bytes_ > kMaxTextBytes; }

  /// The title is `title`, or else the opening heading if it alone has the top level.
  Result<Extracted> finish(std::string_view title = {}) &&;

 private:
  bool add_division(std::string_view line, int marked_level);
  void add_item(std::string_view line, int depth);
  void add(Block::Kind kind, std::string text, int level = 0);

  std::vector<Block> blocks_;
  std::string place_;
  bool scanned_ = false;
  std::size_t bytes_ = 0;
};

}  // namespace vouch::formats
