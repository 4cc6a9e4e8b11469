#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/result.hpp"

/// Requests and responses, free of the library that carries them.
namespace vouch::server {

/// A body that is a file, bare or in a form.
struct Form {
  std::multimap<std::string, std::string> fields;
  std::string file_name;
  std::string bytes;
};

struct Request {
  std::string id;  ///< Its X-Request-Id.
  std::string method;
  std::string path;
  std::vector<std::string> segments;  ///< Of the path, each decoded by itself, so that "%2F" parts none.
  std::multimap<std::string, std::string> query;
  std::function<std::string(const char* name)> header;  ///< Empty when it is absent.
  std::function<Result<std::string>()> read_body;       ///< At most once. TooLarge: past the limit.
  std::function<Result<Form>()> read_form;              ///< In its place.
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
  /// If set, it writes the body, after the headers have gone. An error breaks the connection, so that the client sees
  /// that the body is not whole.
  std::function<Result<void>(const Sink&)> stream;
};

}  // namespace vouch::server
