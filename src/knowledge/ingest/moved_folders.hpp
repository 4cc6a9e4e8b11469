#pragma once

#include "knowledge/ingest/request.hpp"
#include "knowledge/library/folder_scopes.hpp"

namespace vouch::ingest {

using DocumentsByOrigin = std::map<std::string, std::vector<library::Document>>;

/// The same for a folder after it is renamed, or moved within its file system. Empty for anything but a folder.
std::string folder_identity(const std::filesystem::path& folder);

/// Remembers the scopes of each closed folder that has moved for its new path, and lists its documents in `known` under
/// their new origins. What is new and may have come from a closed folder that has gone is closed too. Gives notices.
/// Invalid: closing it would be a choice between different scopes.
Result<std::vector<FileProblem>> follow_moved_folders(store::Database& database, const Request& request,
                                                      const Walk& found, library::FolderScopes& scopes,
                                                      DocumentsByOrigin& known);

}  // namespace vouch::ingest
