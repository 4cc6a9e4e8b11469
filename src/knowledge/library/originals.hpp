#pragma once

#include "knowledge/library/document.hpp"

/// The files that revisions were read from. Equal files share one copy, which lasts while any revision names it.
namespace vouch::library {

/// A file is stored in parts of this size, so that no write is long.
constexpr std::size_t kPartBytes = 1024 * 1024;

/// Hands over a revision's file, a part at a time. NotFound: the revision was removed, perhaps after some parts.
Result<void> read_original(store::Reader& reader, const Revision& revision,
                           const std::function<Result<void>(std::string_view)>& on_part);

/// Erases the file if no revision names it any more. The caller holds the lock of the document log.
Result<void> release_original(store::Transaction& transaction, std::string_view hash);

}  // namespace vouch::library
