#pragma once

#include "knowledge/library/publish.hpp"

namespace vouch::library {

/// Stores each submission's content as an unpublished revision, and gives its key: 0 where it has no content.
Result<std::vector<RevisionKey>> stage(store::Database& database, std::span<const Submission> submissions);

/// Erases an unpublished revision.
Result<void> discard(store::Transaction& transaction, RevisionKey key);

/// Erases what ingests that died left unpublished a day or more ago.
Result<void> discard_abandoned(store::Database& database);

}  // namespace vouch::library
