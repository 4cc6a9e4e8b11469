#pragma once

#include <set>

#include "knowledge/ingest/walk.hpp"
#include "knowledge/library/document.hpp"

namespace vouch::ingest {

constexpr std::size_t kLongestId = 1000;

struct Naming {
  std::string id;
  std::optional<library::Document> document;  ///< The one that has this id now.
  std::string taken_id;                       ///< The shorter id that belongs to a different file, if one does.
};

/// The document that had these bytes in a file that has gone. Of several, the one whose path ends most like this one's.
Result<std::optional<library::Document>> moved_here(store::Reader& database, const FoundFile& file,
                                                    std::string_view file_hash, const std::set<std::string>& reserved);

/// The id of a file that is one document. It is the id that the file had before, among `from_it`, or that of the same
/// bytes in a file that has since moved. Otherwise it is the file's name, after as many of its folders as make it
/// differ from every other file's, including those in `reserved`.
Result<Naming> name_document(store::Reader& database, const FoundFile& file, std::string_view file_hash,
                             std::span<const library::Document> from_it, const std::set<std::string>& reserved);

/// An id as a person or another system may write it, with "/" for "\", and without "./" before it or "/" after it.
std::string plain_id(std::string_view written);

/// The id that somebody means: as written if a document has just that, and otherwise in its plain form.
Result<std::string> id_meant(store::Reader& database, std::string_view written, const access::Rights& rights);

}  // namespace vouch::ingest
