#include "base/system/stop_signals.hpp"

#include <semaphore.h>

#include <csignal>

namespace vouch::system {
namespace {

sem_t signalled;  // Posting one is among the few things that a signal handler may do.

}  // namespace

StopSignals::StopSignals() {
  sem_init(&signalled, 0, 0);
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { sem_post(&signalled); };
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int signal : {SIGTERM, SIGINT}) sigaction(signal, &action, nullptr);
  waiting_ = std::jthread([this] {
    while (sem_wait(&signalled) != 0) continue;
    asked_.request_stop();
  });
}

StopSignals::~StopSignals() { sem_post(&signalled); }

}  // namespace vouch::system
