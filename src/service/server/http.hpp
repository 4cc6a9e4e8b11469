#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "base/core/result.hpp"

/// Requests and responses, free of the library that carries them.
namespace vouch::server {

struct Request {
  std::string id;  ///< Its X-Request-Id.
  std::string method;
  std::string path;
  std::multimap<std::string, std::string> query;
  std::function<std::string(const char* name)> header;  ///< Empty when it is absent.
  std::function<Result<std::string>()> read_body;       ///< At most once. TooLarge: past the limit.
};

/// The open end of a streamed response.
struct Sink {
  std::function<bool(std::string_view)> write;  ///< False once the client has gone.
  std::function<bool()> is_open;
};

struct Response {
  int status = 200;
  std::string content_type = "application/json";
  std::map<std::string, std::string> headers;
  std::string body;
  std::function<void(const Sink&)> stream;  ///< If set, it writes the body, after the headers have gone.
};

}  // namespace vouch::server
