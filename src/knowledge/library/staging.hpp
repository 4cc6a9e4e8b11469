#pragma once

#include "knowledge/library/publish.hpp"

namespace vouch::library {

/// Stores each submission's content and file as an unpublished revision, and gives its key: 0 where it has neither.
/// From the moment that a document is removed, after position `began_at`, no more of it is written.
Result<std::vector<RevisionKey>> stage(store::Database& database, std::span<const Submission> submissions,
                                       std::int64_t began_at = 0);

/// Keeps an unpublished revision until it is discarded, however long that takes. False: it has been removed.
Result<bool> hold(store::Transaction& transaction, RevisionKey key);

/// Erases an unpublished revision. The caller holds the lock of the document log.
Result<void> discard(store::Transaction& transaction, RevisionKey key);

/// Erases what ingests that died left unpublished a day or more ago.
Result<void> discard_abandoned(store::Database& database);

}  // namespace vouch::library
