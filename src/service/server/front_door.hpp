#pragma once

#include <atomic>
#include <stop_token>

#include "service/app/app.hpp"
#include "service/server/admission.hpp"
#include "service/server/http.hpp"
#include "service/server/routes.hpp"

namespace vouch::server {

/// Takes a request through its key, route, permission, input and the queue to its operation.
/// Any thread may call any method.
class FrontDoor {
 public:
  explicit FrontDoor(app::App& app) : app_(app), admission_(app.settings().concurrency, app.settings().queue) {}

  Response handle(const Request& request);

  /// The models are loaded and the index is open. Until then, everything but /healthz is 503.
  void open() { open_ = true; }

  /// Ends the streams that are only waiting.
  void close() { closing_.request_stop(); }

 private:
  Result<Response> respond(const Request& request);
  Result<Response> report_readiness();
  Result<access::Principal> identify(std::string_view authorization);
  Result<Response> accept(const Request& request, Match match, api::Call call);
  Result<Response> perform(const Request& request, const api::Operation& operation, api::Call call,
                           Admission::Permit permit);

  app::App& app_;
  Admission admission_;
  std::atomic<bool> open_ = false;
  std::stop_source closing_;
};

}  // namespace vouch::server
