#include "service/server/serve.hpp"

#include <semaphore.h>

#include <csignal>
#include <format>

#include "knowledge/access/keys.hpp"
#include "service/server/front_door.hpp"
#include "service/server/listener.hpp"

namespace vouch::server {
namespace {

sem_t stop_asked;  // Posting one is among the few things that a signal handler may do.

void catch_stop_signals() {
  sem_init(&stop_asked, 0, 0);
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { sem_post(&stop_asked); };
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int signal : {SIGTERM, SIGINT}) sigaction(signal, &action, nullptr);
}

}  // namespace

Result<void> serve(app::App& app, const std::function<void(const Serving&)>& on_ready) {
  const app::Settings& settings = app.settings();
  FrontDoor door(app);
  const auto listener = VOUCH_TRY(Listener::start(settings.host, static_cast<std::uint16_t>(settings.port),
                                                  [&](const Request& request) { return door.handle(request); }));
  VOUCH_TRY(app.prepare_for_questions());
  const auto worker = VOUCH_TRY(app.start_worker());

  const std::string host = settings.host.contains(':') ? "[" + settings.host + "]" : settings.host;
  Serving serving{.url = std::format("http://{}:{}", host, listener->port()), .port = listener->port()};
  if (settings.admin_key.empty()) {
    if (const auto made = VOUCH_TRY(access::create_first_key(*VOUCH_TRY(app.database()))))
      serving.first_key = made->secret;
  }
  catch_stop_signals();
  door.open();
  on_ready(serving);

  while (sem_wait(&stop_asked) != 0) continue;
  log::info("stopping, once the requests under way have ended");
  door.close();
  return {};
}

}  // namespace vouch::server
