#include "knowledge/library/folder_scopes.hpp"

#include <nlohmann/json.hpp>

#include "knowledge/access/names.hpp"
#include "knowledge/library/audit.hpp"

namespace vouch::library {

Result<FolderScopes> FolderScopes::read(store::Reader& reader) {
  FolderScopes all;
  for (const auto& row : VOUCH_TRY(reader.query("SELECT path, scopes FROM folder_scopes"))) {
    all.scopes_.emplace(row[0].text(), row[1].text());
  }
  return all;
}

Result<void> FolderScopes::remember(store::Database& database, const std::string& path, const Scopes& scopes,
                                    std::string_view actor) {
  const std::string folder = path == "/" ? "" : path;
  const std::string joined = access::join_scopes(scopes);
  const auto first_below = scopes_.lower_bound(folder + "/");
  const auto past_below = scopes_.lower_bound(folder + "0");
  const auto own = scopes_.find(folder);
  if (first_below == past_below && own != scopes_.end() && own->second == joined) return {};

  AuditEntry entry{.actor = std::string(actor),
                   .action = "folder_scopes",
                   .subject = path,
                   .after = dump_json({{"scopes", access::split_scopes(joined)}})};
  if (const auto before = at(folder)) entry.before = dump_json({{"scopes", *before}});
  VOUCH_TRY(database.write([&](store::Transaction& transaction) -> Result<void> {
    VOUCH_TRY(
        transaction.execute("DELETE FROM folder_scopes WHERE path > ? AND path < ?", {folder + "/", folder + "0"}));
    VOUCH_TRY(
        transaction.execute("INSERT INTO folder_scopes (path, scopes) VALUES (?, ?) "
                            "ON CONFLICT (path) DO UPDATE SET scopes = excluded.scopes",
                            {folder, joined}));
    return record(transaction, {&entry, 1});
  }));
  scopes_.erase(first_below, past_below);
  scopes_[folder] = joined;
  return {};
}

std::optional<Scopes> FolderScopes::at(std::string_view path) const {
  for (;; path = path.substr(0, path.rfind('/'))) {
    if (const auto found = scopes_.find(path); found != scopes_.end()) return access::split_scopes(found->second);
    if (!path.contains('/')) return std::nullopt;
  }
}

}  // namespace vouch::library
