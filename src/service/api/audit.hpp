#pragma once

#include "knowledge/access/keys.hpp"
#include "knowledge/library/audit.hpp"

namespace vouch::api {

Result<Json> audit_json(const library::AuditEntry& entry);

/// Puts a key that was just made or revoked in the audit log.
Result<void> audit_key(store::Database& database, const access::Key& key, std::string_view actor);

}  // namespace vouch::api
