#pragma once

#include <filesystem>
#include <functional>

#include "knowledge/ingest/uploads.hpp"

namespace vouch::upkeep {

struct PurgeParts {
  store::Database& database;
  std::filesystem::path index_folder;
  /// Asked for only if an upload of many documents is waiting, since it needs a model's vocabulary.
  std::function<Result<const ingest::Uploader*>()> uploader;
};

/// Removes a document, if it is not yet, and erases all that was made of its text from the database and from this
/// machine's files. After a failure or a crash, a second call finishes it. NotFound: there never was such a document.
Result<void> purge(const PurgeParts& parts, std::string_view id, std::string_view actor);

}  // namespace vouch::upkeep
