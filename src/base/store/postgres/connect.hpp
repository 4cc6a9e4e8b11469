#pragma once

#include <memory>
#include <string>

#include "base/store/connection.hpp"

namespace vouch::store::postgres {

/// Invalid: not a URL that can be read with its password kept apart from what an error may quote.
Result<void> check_url(const std::string& url);

/// A connection that can write only in a transaction begun READ WRITE.
Result<std::unique_ptr<Connection>> connect(const std::string& url);

/// Whether the server ended the transaction to break a deadlock, so that running it again should work.
bool is_deadlock(const Error& error);

}  // namespace vouch::store::postgres
