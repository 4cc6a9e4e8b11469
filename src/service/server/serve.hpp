#pragma once

#include <functional>
#include <optional>
#include <string>

#include "service/app/app.hpp"

namespace vouch::server {

struct Serving {
  std::string url;
  std::uint16_t port = 0;
  std::optional<std::string> first_key;  ///< An administrator's key that was made just now, and cannot be shown again.
};

/// Serves until SIGTERM or SIGINT, then finishes the requests under way. A second signal ends the process at once.
/// An error means that it could not start.
Result<void> serve(app::App& app, const std::function<void(const Serving&)>& on_ready);

}  // namespace vouch::server
