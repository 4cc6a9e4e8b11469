#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "base/store/migrations.hpp"
#include "knowledge/access/principal.hpp"

/// Recognises a request that is sent again. No response is stored: a repeat is answered from the state of the moment,
/// under the rights of the moment.
namespace vouch::api {

constexpr std::chrono::milliseconds kIdempotencyLifetime = std::chrono::hours(24);

store::Schema idempotency_schema();

struct KeyedRequest {
  const access::Principal& principal;
  std::string_view path;
  std::string_view key;
  std::string_view body;
};

struct Reservation {
  std::string new_id;  ///< The one that the first such request offered.
  bool repeat = false;
  bool same_body = true;
};

/// Keeps `new_id` for this principal, path and key, unless one is kept already. Forgets keys past their lifetime.
Result<Reservation> reserve(store::Database& database, const KeyedRequest& request, std::string_view new_id,
                            std::chrono::milliseconds lifetime = kIdempotencyLifetime);

}  // namespace vouch::api
