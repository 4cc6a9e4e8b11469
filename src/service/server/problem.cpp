#include "service/server/problem.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "base/core/json.hpp"
#include "base/observe/log.hpp"
#include "service/server/listener.hpp"

namespace vouch::server {

Response problem(api::ErrorKind kind, std::string_view detail, std::string_view request_id) {
  Response response{.status = kind.status,
                    .content_type = "application/problem+json",
                    .body = dump_json({{"type", "about:blank"},
                                       {"title", status_phrase(kind.status)},
                                       {"status", kind.status},
                                       {"code", kind.code},
                                       {"detail", detail},
                                       {"request_id", request_id}})};
  if (kind.status == 401) response.headers["WWW-Authenticate"] = "Bearer";
  if (kind.status == 429 || kind.status == 503) response.headers["Retry-After"] = "1";
  return response;
}

Response problem(const Error& error, std::string_view request_id) {
  const api::ErrorKind kind = api::kind_of(error.code);
  if (kind.status >= 500) log::error(std::format("request {}: {}", request_id, error.message));
  const bool ours = error.code == ErrorCode::kInternal;
  return problem(kind, ours ? "a fault in Vouch; the server's log has it under this request's id" : error.message,
                 request_id);
}

}  // namespace vouch::server
