#pragma once

#include <set>

#include "knowledge/library/document.hpp"

namespace vouch::library {

/// Counts the purges, so that a server can tell when to look through its index files.
constexpr std::string_view kPurgeCounter = "purges";

/// Once it returns, nothing serves the document's text, and no ingest or upload that began earlier publishes it.
/// NotFound: there is no such document, and none on its way in.
Result<void> remove_document(store::Database& database, std::string_view id, std::string_view actor = "admin");

/// Removes documents whose files have gone, but none that has got another file or revision since it was read. Gives
/// their number.
Result<std::size_t> remove_vanished(store::Database& database, std::span<const Document> documents,
                                    std::string_view actor);

/// The ids that `remove_document` or `begin_purge` took after this position of the document log.
Result<std::set<std::string>> removed_since(store::Reader& reader, std::int64_t position);

/// Removes the document if it is not yet, and gives the keys of all its revisions, unpublished ones too.
/// NotFound: it never had any.
Result<std::vector<RevisionKey>> begin_purge(store::Database& database, std::string_view id, std::string_view actor);

/// Erases those revisions' titles, text, passages and files, in short writes. The document's id and labels stay.
Result<void> finish_purge(store::Database& database, std::string_view id, std::span<const RevisionKey> keys,
                          std::string_view actor);

/// Runs `sql`, which takes a first and a last passage id, over all of a revision's passages, in short writes.
Result<void> erase_by_passage(store::Database& database, RevisionKey key, std::string_view sql);

}  // namespace vouch::library
