#pragma once

#include <set>

#include "knowledge/ingest/walk.hpp"
#include "knowledge/library/document.hpp"

namespace vouch::ingest {

struct Naming {
  std::string id;
  std::optional<library::Document> document;  ///< The one that has this id now.
  std::string taken_id;                       ///< The shorter id that belongs to a different file, if one does.
};

/// The id of a file that is one document. It is the id that the file had before, or that of the same bytes in a file
/// that has since moved. Otherwise it is the file's name, after as many of its folders as make it differ from every
/// other file's, including those in `reserved`.
Result<Naming> name_document(store::Reader& database, const FoundFile& file, std::string_view file_hash,
                             const std::set<std::string>& reserved);

}  // namespace vouch::ingest
