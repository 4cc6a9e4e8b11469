#pragma once

#include <cstdint>
#include <memory>

#include "service/server/http.hpp"

namespace vouch::server {

constexpr std::size_t kMaxBodyBytes = 1024 * 1024;

/// "Not Found" for 404.
std::string_view status_phrase(int status);

/// Serves HTTP in the background, with a thread for each connection.
class Listener {
 public:
  using Handler = std::function<Response(const Request&)>;

  /// Port 0 lets the system choose. Unavailable: the address cannot be had, with the cause.
  static Result<std::unique_ptr<Listener>> start(const std::string& host, std::uint16_t port,
                                                 std::size_t max_file_bytes, Handler handler);

  /// Takes no more connections, and waits for the requests under way.
  virtual ~Listener() = default;

  virtual std::uint16_t port() const = 0;
};

}  // namespace vouch::server
