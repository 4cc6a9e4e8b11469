#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>

#include "support/process.hpp"

namespace vouch {

constexpr const char* kAdminKey = "a-key-for-the-tests-alone";

struct HttpRequest {
  std::string path;
  std::optional<std::string> body;  ///< With one, it is a POST.
  std::string key = kAdminKey;      ///< Empty sends none.
  std::vector<std::string> headers;
  std::string method;
  /// Told the body so far, whenever it grows.
  std::function<void(const std::string&)> on_body;
};

struct HttpReply {
  long status = 0;  ///< Zero where there was none.
  std::string headers;
  std::string body;

  std::string header(const std::string& name) const;
  Json json() const { return Json::parse(body); }
};

/// A ready `vouch serve` on a loopback port that the system picked.
class Served {
 public:
  explicit Served(Environment environment);

  Process& process() { return process_; }

  /// What it printed once it was ready.
  const Json& announced() const { return announced_; }

  HttpReply send(const HttpRequest& request) const;

  /// The JSON of a reply that must be 200.
  Json get(const std::string& path, const std::string& key = kAdminKey) const;
  Json post(const std::string& path, const Json& body, const std::string& key = kAdminKey) const;
  Json ask(const std::string& question, const std::string& key = kAdminKey) const {
    return post("/v1/ask", {{"question", question}}, key);
  }

  /// The run with its trace, once its last step is `last_step`. It throws after a minute.
  Json await_step(const std::string& run_id, const std::string& last_step) const;

 private:
  Process process_;
  Json announced_;
};

}  // namespace vouch
