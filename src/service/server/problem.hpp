#pragma once

#include "service/api/errors.hpp"
#include "service/server/http.hpp"

/// Errors as application/problem+json (RFC 9457).
namespace vouch::server {

Response problem(api::ErrorKind kind, std::string_view detail, std::string_view request_id);

/// Logs a failure that is not the client's. The detail of a fault of ours goes only there.
Response problem(const Error& error, std::string_view request_id);

}  // namespace vouch::server
