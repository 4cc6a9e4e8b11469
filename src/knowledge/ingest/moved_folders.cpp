#include "knowledge/ingest/moved_folders.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <format>

#include "knowledge/ingest/naming.hpp"

namespace vouch::ingest {
namespace {

namespace fs = std::filesystem;

/// A closed folder that is no longer where it was.
struct Lost {
  std::string path;
  library::FolderScopes::Entry entry;
  std::vector<library::Document> documents;  // Those whose files went with it.
  bool found = false;
};

struct Search {
  Result<void> run() {
    VOUCH_TRY(list_lost());
    if (lost.empty()) return {};
    for (const FoundFile& file : walked.files) files.emplace(path_text(file.absolute), &file);
    VOUCH_TRY(by_identity());
    VOUCH_TRY(by_files());
    return close_the_rest();
  }

  Result<void> list_lost() {
    for (const auto& [path, entry] : scopes.by_path()) {
      if (entry.scopes.empty() || !path.starts_with('/') || !is_gone(path)) continue;
      const std::string identity = folder_identity(path_from(path));
      if (!identity.empty() && identity == entry.identity) continue;
      auto documents = VOUCH_TRY(library::documents_from(database, path));
      std::erase_if(documents, [](const library::Document& document) { return !is_gone(document.origin); });
      lost.push_back({path, entry, std::move(documents)});
    }
    return {};
  }

  Result<void> by_identity() {
    std::set<fs::path> folders;
    for (fs::path folder : walked.folders) {
      while (folders.insert(folder).second) folder = folder.parent_path();
    }
    for (const fs::path& folder : folders) {
      const std::string identity = folder_identity(folder);
      for (Lost& one : lost) {
        if (identity.empty() || one.entry.identity != identity) continue;
        VOUCH_TRY(close(path_text(folder), one, "it was"));
        adopt(path_text(folder), one);
      }
    }
    return {};
  }

  /// A copy, or a move to another file system, has a new identity.
  Result<void> by_files() {
    for (const fs::path& folder : walked.folders) {
      const std::string path = path_text(folder);
      if (!is_new(path)) continue;
      std::vector<Lost*> sources;
      for (Lost& one : lost) {
        const auto is_here = [&](const library::Document& document) { return lies_in(path, one, document); };
        if (!one.found && std::ranges::any_of(one.documents, is_here)) sources.push_back(&one);
      }
      VOUCH_TRY(guess(path, sources));
      for (Lost* one : sources) adopt(path, *one);
    }
    return {};
  }

  /// Until a sync has removed the documents of a folder that was not found, anything new around it may be from it.
  Result<void> close_the_rest() {
    std::vector<Lost*> sources;
    for (Lost& one : lost) {
      const auto holds_it = [&](const Root& root) { return is_inside(one.path, path_text(root.absolute)); };
      if (!one.found && folder_identity(path_from(one.path)).empty() && std::ranges::any_of(walked.roots, holds_it) &&
          !std::ranges::all_of(one.documents, &library::Document::removed)) {
        sources.push_back(&one);
      }
    }
    if (sources.empty()) return {};
    for (const auto& [origin, file] : files) {
      if (!is_new(origin) || is_settled(origin)) continue;
      if (const auto hash = hashes.of(file->absolute); hash && VOUCH_TRY(moved_here(database, *file, *hash, {})))
        continue;
      fs::path outermost = origin;
      const auto is_walked = [&](const fs::path& folder) {
        return std::ranges::any_of(walked.roots,
                                   [&](const Root& root) { return is_inside(folder, path_text(root.absolute)); });
      };
      while (is_walked(outermost.parent_path()) && is_new(outermost.parent_path())) outermost = outermost.parent_path();
      VOUCH_TRY(guess(outermost, sources));
    }
    return {};
  }

  /// Whether no command has named it, and no document came from it.
  bool is_new(const std::string& path) const {
    const auto below = known.lower_bound(path + "/");
    return !scopes.by_path().contains(path) && !known.contains(path) &&
           (below == known.end() || !below->first.starts_with(path + "/"));
  }

  /// Whether this search has closed a folder above it.
  bool is_settled(const std::string& origin) const {
    return std::ranges::any_of(closed, [&](const std::string& folder) { return is_inside(origin, folder); });
  }

  /// A name is enough, unless the document was removed.
  bool lies_in(const std::string& folder, const Lost& one, const library::Document& document) {
    const auto file = files.find(folder + document.origin.substr(one.path.size()));
    return file != files.end() && (!document.removed || hashes.of(file->second->absolute) == document.file_hash);
  }

  bool is_given_scopes(const std::string& path) const {
    return request.labels.scopes &&
           std::ranges::any_of(walked.roots, [&](const Root& root) { return path_text(root.absolute) == path; });
  }

  Result<void> guess(const std::string& path, std::span<Lost* const> sources) {
    if (sources.empty() || is_given_scopes(path)) return {};
    library::Scopes chosen = scopes.at(path).value_or(library::Scopes());
    if (chosen.empty()) chosen = sources.front()->entry.scopes;
    for (const Lost* one : sources) {
      if (one->entry.scopes == chosen) continue;
      return fail(ErrorCode::kInvalid,
                  std::format("{} is new, and may come from {}, which was closed to all except {:n} and has gone; "
                              "nothing was loaded, so first ingest it alone with --scope or --public",
                              path, one->path, one->entry.scopes));
    }
    return scopes.at(path) == chosen ? Result<void>() : close(path, *sources.front(), "it may come from");
  }

  Result<void> close(const std::string& path, const Lost& one, std::string_view relation) {
    if (is_given_scopes(path)) return {};
    closed.push_back(path);
    notices.push_back({path, std::format("{} {}, so it has that folder's scopes, {:n}; to change them, ingest it with "
                                         "--scope or --public",
                                         relation, one.path, one.entry.scopes)});
    return scopes.remember(database, path, {one.entry.scopes, folder_identity(path_from(path))}, request.actor);
  }

  /// A file that has its old name in the folder stays the same document, even if it was edited.
  void adopt(const std::string& folder, Lost& one) {
    one.found = true;
    for (const library::Document& document : one.documents) {
      const std::string origin = folder + document.origin.substr(one.path.size());
      if (document.file_hash.empty() || !files.contains(origin) || known.contains(origin)) continue;
      if (!adopted.insert(document.id).second) continue;
      known.erase(document.origin);
      known[origin].push_back(document);
    }
  }

  store::Database& database;
  const Request& request;
  const Walk& walked;
  library::FolderScopes& scopes;
  DocumentsByOrigin& known;
  std::set<std::string> adopted;
  std::vector<Lost> lost;
  std::vector<std::string> closed;
  std::map<std::string, const FoundFile*> files;  // By origin.
  FileHashes hashes;
  std::vector<FileProblem> notices;
};

}  // namespace

std::string folder_identity(const fs::path& folder) {
  struct statx status{};
  if (::statx(AT_FDCWD, folder.c_str(), 0, STATX_TYPE | STATX_INO | STATX_BTIME, &status) != 0) return "";
  if (!S_ISDIR(status.stx_mode)) return "";
  // The time of birth tells it from a later folder that is given the same number.
  return std::format("{}:{} {} {}.{}", status.stx_dev_major, status.stx_dev_minor, status.stx_ino,
                     status.stx_btime.tv_sec, status.stx_btime.tv_nsec);
}

Result<std::vector<FileProblem>> follow_moved_folders(store::Database& database, const Request& request,
                                                      const Walk& found, library::FolderScopes& scopes,
                                                      DocumentsByOrigin& known) {
  Search search{.database = database, .request = request, .walked = found, .scopes = scopes, .known = known};
  VOUCH_TRY(search.run());
  return std::move(search.notices);
}

}  // namespace vouch::ingest
