#include "service/api/idempotency.hpp"

#include <format>

#include "base/core/hash.hpp"
#include "knowledge/access/names.hpp"

namespace vouch::api {

store::Schema idempotency_schema() {
  return {.feature = "idempotency",
          .migrations = {{
              R"(CREATE TABLE idempotency_keys (
                   id TEXT PRIMARY KEY, body_hash TEXT NOT NULL, new_id TEXT NOT NULL, expires_at BIGINT NOT NULL))",
              "CREATE INDEX idempotency_keys_by_expiry ON idempotency_keys (expires_at)",
          }}};
}

Result<Reservation> reserve(store::Database& database, const KeyedRequest& request, std::string_view new_id,
                            std::chrono::milliseconds lifetime) {
  const access::Principal& who = request.principal;
  const std::string id =
      sha256(std::format("{}\n{}\n{}\n{}\n{}\n{}", who.user, who.role, access::join_scopes(who.scopes),
                         who.jurisdiction, sha256(request.path), request.key));
  const std::string body_hash = sha256(request.body);
  Reservation reservation;
  VOUCH_TRY(database.write([&](store::Transaction& transaction) -> Result<void> {
    VOUCH_TRY(transaction.execute("DELETE FROM idempotency_keys WHERE expires_at <= now_ms()"));
    const std::int64_t added = VOUCH_TRY(
        transaction.execute("INSERT INTO idempotency_keys VALUES (?, ?, ?, now_ms() + ?) ON CONFLICT (id) DO NOTHING",
                            {id, body_hash, new_id, lifetime.count()}));
    const auto kept = VOUCH_TRY(transaction.query("SELECT new_id, body_hash FROM idempotency_keys WHERE id = ?", {id}));
    if (kept.empty())
      return fail(ErrorCode::kUnavailable, "the Idempotency-Key expired just now; send the request again");
    reservation = {.new_id = kept[0][0].text(), .repeat = added == 0, .same_body = kept[0][1].text() == body_hash};
    return {};
  }));
  return reservation;
}

}  // namespace vouch::api
