#include "base/jobs/worker.hpp"

#include "base/observe/log.hpp"

namespace vouch::jobs {
namespace {

void drain(Queue& queue, const Duty& duty, const std::stop_token& stop) {
  bool failing = false;  // An outage is logged once, not at every poll.
  while (!stop.stop_requested()) {
    auto claimed = queue.claim_next(duty.kind);
    if (!claimed && !failing) log::warning("cannot look for " + duty.kind + " jobs: " + claimed.error().message);
    failing = !claimed;
    if (!claimed || !*claimed) {
      sleep_for(queue.options().poll, stop);
    } else if (const auto ran = queue.run(**claimed, duty.handler, stop); !ran && !stop.stop_requested()) {
      log::warning("job " + (*claimed)->id + " is not done yet: " + ran.error().message);
    }
  }
}

}  // namespace

Worker::Worker(Queue& queue, const std::vector<Duty>& duties) {
  for (const Duty& duty : duties) {
    for (int thread = 0; thread < duty.threads; ++thread) {
      threads_.emplace_back([&queue, duty](const std::stop_token& stop) { drain(queue, duty, stop); });
    }
  }
}

Worker::~Worker() {
  // All are asked before any is waited for.
  for (std::jthread& thread : threads_) thread.request_stop();
}

}  // namespace vouch::jobs
