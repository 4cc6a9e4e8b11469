#include "service/server/listener.hpp"

// The defaults lose a burst of connections, and wake each idle one a hundred times a second.
#define CPPHTTPLIB_LISTEN_BACKLOG 4096
#define CPPHTTPLIB_KEEPALIVE_TIMEOUT_CHECK_INTERVAL_USECOND 500000
#include <httplib.h>
#include <sys/resource.h>

#include <format>
#include <ranges>

#include "base/core/ids.hpp"
#include "base/observe/log.hpp"
#include "base/store/guarded.hpp"
#include "service/server/problem.hpp"

namespace vouch::server {
namespace {

constexpr std::size_t kMaxConnections = 4096;
constexpr rlim_t kOtherDescriptors = 256;  // For the database, the index and the models.
/// A body past the limit is read and dropped up to this much more, or its sender would see a broken pipe and not our
/// 413.
constexpr std::size_t kMaxDroppedBytes = 64 * kMaxBodyBytes;
constexpr const char* kRequestId = "X-Request-Id";

/// The library's own pool grows only when no thread is idle, so a burst strands connections behind slow ones.
class ThreadPerConnection final : public httplib::TaskQueue {
 public:
  explicit ThreadPerConnection(std::size_t most) : most_(most) {}

  bool enqueue(std::function<void()> serve) override {
    const std::scoped_lock lock(mutex_);
    if (open_ >= most_) return false;
    try {
      std::thread([this, serve = std::move(serve)] {
        serve();
        const std::scoped_lock ending(mutex_);
        if (--open_ == 0) all_closed_.notify_all();
      }).detach();
    } catch (const std::system_error&) {
      return false;
    }
    ++open_;
    return true;
  }

  void shutdown() override {
    std::unique_lock lock(mutex_);
    all_closed_.wait(lock, [&] { return open_ == 0; });
  }

 private:
  const std::size_t most_;
  std::mutex mutex_;  // Guards `open_`.
  std::size_t open_ = 0;
  std::condition_variable all_closed_;
};

/// Raises the limit on open files as far as is needed and allowed, and gives the number of connections that fit.
std::size_t make_room_for_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::clamp<rlim_t>(kMaxConnections + kOtherDescriptors, files.rlim_cur, files.rlim_max);
  setrlimit(RLIMIT_NOFILE, &files);
  return std::min<rlim_t>(kMaxConnections, files.rlim_cur - std::min(kOtherDescriptors, files.rlim_cur / 2));
}

/// The client's own, if it is fit to be logged and sent back.
std::string request_id(const httplib::Request& request) {
  std::string given = request.get_header_value(kRequestId);
  const auto plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || std::string_view("-_.:").contains(letter);
  };
  return !given.empty() && given.size() <= 128 && std::ranges::all_of(given, plain) ? given : new_id("req");
}

Result<std::string> read_body(const httplib::Request& request, const httplib::ContentReader& reader) {
  if (request.is_multipart_form_data()) return fail(ErrorCode::kInvalid, "the body must be JSON, not a form");
  const auto too_large = fail(ErrorCode::kTooLarge, std::format("the body is larger than {} bytes", kMaxBodyBytes));
  if (request.get_header_value_u64("Content-Length") > kMaxBodyBytes) return too_large;
  std::string body;
  const bool whole = reader([&](const char* bytes, std::size_t size) {
    if (body.size() <= kMaxBodyBytes) body.append(bytes, size);
    return true;
  });
  if (body.size() > kMaxBodyBytes) return too_large;
  if (!whole) return fail(ErrorCode::kInvalid, "the body was cut short, came too slowly, or is compressed");
  return body;
}

Result<Form> read_form(const httplib::Request& request, const httplib::ContentReader& reader, std::size_t most) {
  const auto too_large = fail(ErrorCode::kTooLarge,
                              std::format("the file is larger than {} MB; raise the setting upload_megabytes, or use "
                                          "`vouch ingest`",
                                          most >> 20));
  if (request.get_header_value_u64("Content-Length") > most + kMaxBodyBytes) return too_large;
  Form form;
  std::string* part = &form.bytes;
  std::size_t files = 0;
  std::size_t field_bytes = 0;
  const auto on_bytes = [&](const char* bytes, std::size_t size) {
    if (part != &form.bytes) field_bytes += size;
    if (part->size() <= most) part->append(bytes, size);
    return field_bytes <= kMaxBodyBytes;
  };
  const auto on_part = [&](const httplib::FormData& header) {
    field_bytes += header.name.size() + 1;
    if (header.filename.empty() && header.name != "file") {
      part = &form.fields.emplace(header.name, "")->second;
      return field_bytes <= kMaxBodyBytes;
    }
    form.file_name = header.filename;
    part = &form.bytes;
    return ++files == 1;
  };
  const bool whole = request.is_multipart_form_data() ? reader(on_part, on_bytes) : reader(on_bytes);
  if (form.bytes.size() > most) return too_large;
  if (files > 1) return fail(ErrorCode::kInvalid, "send one file in each request");
  if (field_bytes > kMaxBodyBytes) return fail(ErrorCode::kTooLarge, "the form's fields are too large");
  if (!whole)
    return fail(ErrorCode::kInvalid, "the body was cut short, came too slowly, or is compressed or malformed");
  return form;
}

std::vector<std::string> segments_of(std::string_view target) {
  std::vector<std::string> segments;
  for (const auto part : std::views::split(target.substr(0, target.find('?')), '/')) {
    segments.push_back(httplib::decode_path_component(std::string(part.begin(), part.end())));
  }
  return segments;
}

void send(Response response, const std::string& id, httplib::Response& out) {
  out.status = response.status;
  out.headers = {{kRequestId, id}, {"Cache-Control", "no-store"}, {"X-Content-Type-Options", "nosniff"}};
  for (const auto& [name, value] : response.headers) out.set_header(name, value);
  if (!response.stream) return out.set_content(std::move(response.body), response.content_type);
  out.set_chunked_content_provider(response.content_type, [stream = std::move(response.stream), id](
                                                              std::size_t /*offset*/, httplib::DataSink& sink) {
    const auto sent = store::guarded([&] {  // The library catches nothing here.
      return stream({.write = [&](std::string_view bytes) { return sink.write(bytes.data(), bytes.size()); },
                     .is_open = sink.is_writable});
    });
    if (!sent) {
      const bool ours = sent.error().code == ErrorCode::kInternal;
      (ours ? log::error : log::info)(std::format("request {}: {}", id, sent.error().message));
      return false;
    }
    sink.done();
    return true;
  });
}

/// For the requests that the library refuses before any handler sees them.
httplib::Server::HandlerResponse explain_refusal(const httplib::Request& request, httplib::Response& out) {
  if (out.body.empty()) {
    const auto code = out.status == 404   ? ErrorCode::kNotFound
                      : out.status == 413 ? ErrorCode::kTooLarge
                                          : ErrorCode::kInvalid;
    const std::string id = request_id(request);
    send(problem({.status = out.status, .code = api::kind_of(code).code},
                 "the request's line, headers or length cannot be served", id),
         id, out);
  }
  return httplib::Server::HandlerResponse::Handled;
}

class HttplibListener final : public Listener {
 public:
  HttplibListener(std::size_t max_file_bytes, Handler handler) : handler_(std::move(handler)) {
    const auto without_body = [this](const httplib::Request& request, httplib::Response& out) {
      serve(request, {.read_body = [] { return std::string(); }}, out);
    };
    const auto with_body = [this, max_file_bytes](const httplib::Request& request, httplib::Response& out,
                                                  const httplib::ContentReader& reader) {
      serve(request,
            {.read_body = [&] { return read_body(request, reader); },
             .read_form = [&] { return read_form(request, reader, max_file_bytes); }},
            out);
    };
    server_.Get(".*", without_body).Options(".*", without_body);
    server_.Post(".*", with_body).Put(".*", with_body).Patch(".*", with_body).Delete(".*", with_body);
    server_.set_error_handler(explain_refusal);
    server_.new_task_queue = [most = make_room_for_connections()] { return new ThreadPerConnection(most); };
    server_.set_tcp_nodelay(true).set_keep_alive_max_count(10'000).set_payload_max_length(max_file_bytes +
                                                                                          kMaxDroppedBytes);
    // In place of SO_REUSEPORT, with which two servers share a port unnoticed.
    server_.set_socket_options([](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
  }

  ~HttplibListener() override { server_.stop(); }

  Result<void> listen(const std::string& host, std::uint16_t port) {
    errno = 0;
    const int bound = port == 0 ? server_.bind_to_any_port(host) : server_.bind_to_port(host, port) ? port : -1;
    if (bound < 0) {
      const int cause = errno;
      const bool of_port = cause == EADDRINUSE || cause == EACCES;
      return fail(ErrorCode::kUnavailable,
                  std::format("cannot listen on {} port {}: {}; choose another with {}", host, port,
                              of_port ? std::generic_category().message(cause) : "this machine has no such address",
                              of_port ? "--port" : "--host"));
    }
    port_ = static_cast<std::uint16_t>(bound);
    accepting_ = std::jthread([this] {
      if (server_.listen_after_bind()) return;
      log::error("the system refuses new connections; stopping");
      kill(getpid(), SIGTERM);
    });
    server_.wait_until_ready();
    return {};
  }

  std::uint16_t port() const override { return port_; }

 private:
  /// `request` comes with its ways to read the body.
  void serve(const httplib::Request& in, Request request, httplib::Response& out) const {
    const auto start = std::chrono::steady_clock::now();
    request.id = request_id(in);
    request.method = in.method == "HEAD" ? "GET" : in.method;
    request.path = in.path;
    request.segments = segments_of(in.target);
    request.query = {in.params.begin(), in.params.end()};
    request.header = [&](const char* name) { return in.get_header_value(name); };
    try {
      send(handler_(request), request.id, out);
    } catch (const std::exception& thrown) {
      send(problem({ErrorCode::kInternal, thrown.what()}, request.id), request.id, out);
    }
    const auto took = std::chrono::round<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    log::info(std::format("request {}: {} {} {} {} ms", request.id, in.method, in.path, out.status, took.count()));
  }

  Handler handler_;
  httplib::Server server_;
  std::uint16_t port_ = 0;
  std::jthread accepting_;
};

}  // namespace

std::string_view status_phrase(int status) { return httplib::status_message(status); }

Result<std::unique_ptr<Listener>> Listener::start(const std::string& host, std::uint16_t port,
                                                  std::size_t max_file_bytes, Handler handler) {
  auto listener = std::make_unique<HttplibListener>(max_file_bytes, std::move(handler));
  VOUCH_TRY(listener->listen(host, port));
  return listener;
}

}  // namespace vouch::server
