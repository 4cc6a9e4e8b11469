#pragma once

#include <string>
#include <string_view>

#include "knowledge/library/clues.hpp"

namespace vouch::ingest {

/// A title or a file's name, taken apart.
struct Name {
  /// Its letters and digits without the marks of its version. A year counts as such a mark only in the name of
  /// standing rules or before "edition", so yearly reports have different stems.
  std::string stem;
  library::Edition edition;
  bool standing = false;  ///< It ends in a word such as "policy" or 办法.
  bool generic = false;   ///< It is no more than that word.
  bool draft = false;
};

Name read_name(std::string_view written);

/// Whether a title or a file's name marks its document as repealed, unlike one that is about repeals or void things.
bool is_marked_repealed(std::string_view written);

}  // namespace vouch::ingest
