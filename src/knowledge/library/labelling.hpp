#pragma once

#include "knowledge/library/document.hpp"

namespace vouch::library {

/// Brings a document's labels and scopes up to date, and gives the dates that its latest revision is to take.
///
/// What the command gives wins. Then come front matter, the folder's file and the wording, but only with a new text or
/// where what they say has changed, so that ingesting the same files again undoes no command. Scopes are the exception:
/// among earlier commands, the folder's file and front matter, each can only narrow those before it.
/// Invalid: they leave no scope in common.
Result<Labels> relabel(Document& document, const Labels& given, const Statements& stated, bool new_text);

}  // namespace vouch::library
