#pragma once

#include <string>
#include <thread>
#include <vector>

#include "base/jobs/queue.hpp"

namespace vouch::jobs {

/// One kind of job, and what does it.
struct Duty {
  std::string kind;
  Handler handler;
  int threads = 1;
};

/// Drains the table in the background from the moment it is made. Each kind has threads of its own, so a long job of
/// one never holds up another. Destroying it asks the handlers to stop, waits for them, and releases their jobs.
class Worker {
 public:
  Worker(Queue& queue, const std::vector<Duty>& duties);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

 private:
  std::vector<std::jthread> threads_;
};

}  // namespace vouch::jobs
