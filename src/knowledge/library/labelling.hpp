#pragma once

#include "knowledge/library/document.hpp"

namespace vouch::library {

struct Relabelling {
  Labels dates;                      ///< For the latest revision.
  std::vector<std::string> notices;  ///< What the user may not expect.
};

/// Brings a document's labels and scopes up to date, and gives the dates that its latest revision is to take.
///
/// What the command gives wins. Then come front matter, the folder's file and the wording, but only with a new text or
/// where what they say has changed, so that ingesting the same files again undoes no command. Scopes are the exception:
/// among earlier commands, the folder's file and front matter, each can only narrow those before it.
/// Scopes given to a folder, as `reach` tells, open nothing that was closed within it.
/// Invalid: they leave no scope in common.
Result<Relabelling> relabel(Document& document, const Labels& given, const std::optional<Reach>& reach,
                            const Statements& stated, bool new_text);

}  // namespace vouch::library
