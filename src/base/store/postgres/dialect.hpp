#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/store/value.hpp"

namespace vouch::store::postgres {

/// The port's SQL as PostgreSQL wants it, or nothing if the number of parameters does not fit.
///  - `?` becomes `$1`, `$2`…, or NULL itself for a null, whose type the server could not always work out.
///  - `now_ms()` becomes the time at which the statement began.
///  - A TEXT column sorts by its bytes, as in SQLite, whatever the database's locale.
std::optional<std::string> translate(std::string_view sql, const Row& parameters);

}  // namespace vouch::store::postgres
