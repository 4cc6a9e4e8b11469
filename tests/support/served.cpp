#include "support/served.hpp"

#include <curl/curl.h>

#include <stdexcept>
#include <thread>

#include "base/core/deadline.hpp"

namespace vouch {
namespace {

using Receiver = std::function<void(std::string_view)>;

std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t size, void* receiver) {
  (*static_cast<Receiver*>(receiver))({bytes, size});
  return size;
}

Json json_of_success(const HttpReply& reply) {
  if (reply.status != 200) throw std::runtime_error(std::to_string(reply.status) + " " + reply.body);
  return reply.json();
}

}  // namespace

std::string HttpReply::header(const std::string& name) const {
  const std::size_t line = headers.find("\n" + name + ": ");
  if (line == std::string::npos) return "";
  const std::size_t start = line + name.size() + 3;
  return headers.substr(start, headers.find('\r', start) - start);
}

Served::Served(Environment environment)
    : process_({.arguments = {"serve", "--port", "0", "--json"}, .environment = std::move(environment)}),
      announced_(Json::parse(process_.read_line(), nullptr, false)) {
  if (!announced_.contains("url")) throw std::runtime_error("the server did not start: " + process_.wait().err);
}

HttpReply Served::send(const HttpRequest& request) const {
  HttpReply reply;
  Receiver on_header = [&](std::string_view line) { reply.headers += line; };
  Receiver on_body = [&](std::string_view piece) {
    reply.body += piece;
    if (request.on_body) request.on_body(reply.body);
  };
  curl_slist* headers = nullptr;
  for (const std::string& header : request.headers) headers = curl_slist_append(headers, header.c_str());
  if (!request.key.empty()) headers = curl_slist_append(headers, ("Authorization: Bearer " + request.key).c_str());

  CURL* const curl = curl_easy_init();
  curl_easy_setopt(curl, CURLOPT_URL, (announced_["url"].get<std::string>() + request.path).c_str());
  curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, 60L);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
  if (request.body) curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body->c_str());
  if (!request.method.empty()) curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, receive);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &on_header);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &on_body);
  if (curl_easy_perform(curl) == CURLE_OK) curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
  curl_easy_cleanup(curl);
  curl_slist_free_all(headers);
  return reply;
}

Json Served::get(const std::string& path, const std::string& key) const {
  return json_of_success(send({.path = path, .key = key}));
}

Json Served::post(const std::string& path, const Json& body, const std::string& key) const {
  return json_of_success(send({.path = path, .body = body.dump(), .key = key}));
}

Json Served::await_step(const std::string& run_id, const std::string& last_step) const {
  const std::string path = "/v1/runs/" + run_id + "?trace=true";
  for (const Deadline end = Deadline::after(std::chrono::minutes(1));;) {
    Json run = get(path);
    const Json& steps = run["trace"]["steps"];
    if (!steps.empty() && steps.back()["step"] == last_step) return run;
    if (end.passed()) throw std::runtime_error("the run did not reach " + last_step + ": " + run.dump());
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

}  // namespace vouch
