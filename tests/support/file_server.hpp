#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "base/system/file_descriptor.hpp"

namespace vouch {

/// A loopback server whose replies are raw bytes, so that a test can make them wrong in any way.
class FileServer {
 public:
  struct Request {
    std::size_t number = 0;  ///< From 0.
    std::string path;
    std::size_t from = 0;  ///< Where the requested range starts.
  };

  /// The connection is closed after the reply. After an empty reply it is left open and silent instead.
  explicit FileServer(std::function<std::string(const Request&)> reply) : reply_(std::move(reply)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(listener_.get(), generic, size) != 0 || listen(listener_.get(), 8) != 0 ||
        getsockname(listener_.get(), generic, &size) != 0) {
      throw std::runtime_error("cannot listen on loopback");
    }
    url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
    thread_ = std::jthread([this] { serve(); });
  }
  ~FileServer() { shutdown(listener_.get(), SHUT_RDWR); }

  const std::string& url() const { return url_; }

  std::vector<Request> requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
  }

  /// A whole reply. `headers` each end in "\r\n".
  static std::string reply(int status, const std::string& body, const std::string& headers = "") {
    return "HTTP/1.1 " + std::to_string(status) + " X\r\nConnection: close\r\n" + headers +
           "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
  }

 private:
  void serve() {
    std::vector<system::FileDescriptor> silent;
    while (system::FileDescriptor client{accept(listener_.get(), nullptr, nullptr)}) {
      const std::string bytes = reply_(read_request(client));
      send(client.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (bytes.empty()) silent.push_back(std::move(client));
    }
  }

  Request read_request(const system::FileDescriptor& client) {
    std::string head;
    for (char byte = 0; !head.ends_with("\r\n\r\n") && recv(client.get(), &byte, 1, 0) == 1;) head += byte;
    const std::size_t path = head.find(' ') + 1;
    const std::size_t range = head.find("Range: bytes=");
    const std::scoped_lock lock(mutex_);
    requests_.push_back({.number = requests_.size(),
                         .path = head.substr(path, head.find(' ', path) - path),
                         .from = range == std::string::npos ? 0 : std::stoul(head.substr(head.find('=', range) + 1))});
    return requests_.back();
  }

  std::function<std::string(const Request&)> reply_;
  system::FileDescriptor listener_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  std::string url_;
  mutable std::mutex mutex_;
  std::vector<Request> requests_;
  std::jthread thread_;
};

}  // namespace vouch
