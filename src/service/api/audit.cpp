#include "service/api/audit.hpp"

#include <nlohmann/json.hpp>

namespace vouch::api {

Result<Json> audit_json(const library::AuditEntry& entry) {
  Json json = {{"number", entry.number},
               {"at", format_timestamp(entry.at)},
               {"actor", entry.actor},
               {"action", entry.action},
               {"subject", entry.subject}};
  json["before"] = VOUCH_TRY(parse_json(entry.before));
  json["after"] = VOUCH_TRY(parse_json(entry.after));
  return json;
}

Result<void> audit_key(store::Database& database, const access::Key& key, std::string_view actor) {
  const access::Principal& holder = key.principal;
  library::AuditEntry entry{
      .actor = std::string(actor), .action = key.revoked_at ? "key_revoked" : "key_created", .subject = key.id};
  (key.revoked_at ? entry.before : entry.after) =
      dump_json({{"user", holder.user}, {"role", holder.role}, {"scopes", holder.scopes}});
  return database.write([&](store::Transaction& transaction) { return library::record(transaction, {&entry, 1}); });
}

}  // namespace vouch::api
