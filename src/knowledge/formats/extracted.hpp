#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace vouch::formats {

/// One line of a document's text: a unit that its author set apart.
struct Block {
  enum class Kind : std::uint8_t { kParagraph, kHeading, kListItem, kTableRow };

  Kind kind = Kind::kParagraph;

  /// UTF-8 with no line break, control character or markup; never blank. A list item begins with its marker ("- ",
  /// "2. ", "（三）"), after two spaces for each level of nesting. A table row reads alone: each value follows its
  /// header.
  std::string text;

  int level = 0;         ///< Of a heading: it ends every section whose heading has this level or a higher one.
  std::string place;     ///< Where a reader finds it, in formats that have such places: "page 3", "Fees, row 12".
  bool scanned = false;  ///< Read by OCR, so it may hold misread characters.

  bool operator==(const Block&) const = default;
};

/// A document as read from a file.
struct Extracted {
  std::string id;     ///< Set only where the file names its documents, as JSON lines do.
  std::string title;  ///< Empty if the file gives none.
  std::vector<Block> blocks;

  /// Front matter: each key's value, or list of values, as written.
  std::map<std::string, std::vector<std::string>> properties;

  bool operator==(const Extracted&) const = default;
};

}  // namespace vouch::formats
