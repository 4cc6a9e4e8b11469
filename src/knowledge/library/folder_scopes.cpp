#include "knowledge/library/folder_scopes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "knowledge/access/names.hpp"
#include "knowledge/library/audit.hpp"

namespace vouch::library {

Result<FolderScopes> FolderScopes::read(store::Reader& reader) {
  FolderScopes all;
  for (const auto& row : VOUCH_TRY(reader.query("SELECT path, scopes, identity FROM folder_scopes"))) {
    all.entries_.emplace(row[0].text(), Entry{access::split_scopes(row[1].text()), row[2].text()});
  }
  return all;
}

Result<void> FolderScopes::remember(store::Database& database, const std::string& path, Entry entry,
                                    std::string_view actor) {
  const std::string folder = path == "/" ? "" : path;
  const std::string joined = access::join_scopes(entry.scopes);
  entry.scopes = access::split_scopes(joined);
  const auto opens_below = [&](const auto& other) {
    return other.first.starts_with(folder + "/") && other.second.scopes.empty();
  };
  const auto own = entries_.find(folder);
  if (own != entries_.end() && own->second == entry && std::ranges::none_of(entries_, opens_below)) return {};

  AuditEntry change{.actor = std::string(actor),
                    .action = "folder_scopes",
                    .subject = path,
                    .after = dump_json({{"scopes", entry.scopes}})};
  if (const auto before = at(folder)) change.before = dump_json({{"scopes", *before}});
  VOUCH_TRY(database.write([&](store::Transaction& transaction) -> Result<void> {
    VOUCH_TRY(transaction.execute("DELETE FROM folder_scopes WHERE path > ? AND path < ? AND scopes = ''",
                                  {folder + "/", folder + "0"}));
    VOUCH_TRY(transaction.execute("UPDATE folder_scopes SET identity = '' WHERE identity = ?", {entry.identity}));
    VOUCH_TRY(
        transaction.execute("INSERT INTO folder_scopes (path, scopes, identity) VALUES (?, ?, ?) "
                            "ON CONFLICT (path) DO UPDATE SET scopes = excluded.scopes, identity = excluded.identity",
                            {folder, joined, entry.identity}));
    return record(transaction, {&change, 1});
  }));
  *this = VOUCH_TRY(read(database));
  return {};
}

FolderScopes::Entries::const_iterator FolderScopes::nearest(std::string_view path) const {
  for (;; path = path.substr(0, path.rfind('/'))) {
    const auto found = entries_.find(path);
    if (found != entries_.end() || !path.contains('/')) return found;
  }
}

std::optional<Scopes> FolderScopes::at(std::string_view path) const {
  const auto found = nearest(path);
  return found == entries_.end() ? std::nullopt : std::optional(found->second.scopes);
}

bool FolderScopes::closed_below(std::string_view folder, std::string_view path) const {
  const auto found = nearest(path);
  return found != entries_.end() && found->first.size() > folder.size() && !found->second.scopes.empty();
}

}  // namespace vouch::library
