#include <format>
#include <nlohmann/json.hpp>

#include "service/api/describe.hpp"
#include "service/cli/command.hpp"
#include "service/server/serve.hpp"

namespace vouch::cli {
namespace {

std::string describe(const Json& serving) {
  const std::string key = api::text_at(serving, "admin_key");
  return std::format("{}Listening on {}\n",
                     key.empty() ? "" : "The administrator's key, shown only this once: " + key + "\n",
                     api::text_at(serving, "url"));
}

Result<Exit> serve(const Invocation& invocation) {
  app::App app(invocation.settings);
  VOUCH_TRY(server::serve(app, [&](const server::Serving& serving) {
    const Json json = {{"url", serving.url}, {"port", serving.port}, {"admin_key", serving.first_key}};
    if (const auto shown = invocation.terminal.result(json, describe); !shown) log::error(shown.error().message);
  }));
  return Exit::kDone;
}

}  // namespace

Command serve_command() {
  return {.name = "serve",
          .summary = "Serve the HTTP API, and do background work",
          .fields = {{.name = "host", .flag = "--host", .help = "The address to listen on (127.0.0.1)"},
                     {.name = "port", .flag = "--port", .help = "The port (8000); 0 lets the system choose"}},
          .run = serve};
}

}  // namespace vouch::cli
