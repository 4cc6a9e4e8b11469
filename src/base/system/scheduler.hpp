#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "base/core/deadline.hpp"
#include "base/core/result.hpp"
#include "base/system/cores.hpp"

namespace vouch::system {

enum class Priority : std::uint8_t {
  kInteractive,  ///< Somebody is waiting.
  kBackground,   ///< Yields to interactive work, and runs at a lower OS priority for the sake of other processes.
};

struct SchedulerOptions {
  /// How many tasks of one priority run at once. More than the usable cores only adds switching.
  std::size_t cores = usable_cores();
  /// How long a background task stands aside at a time, so that ingest still ends on a server that is never idle.
  std::chrono::milliseconds longest_yield{250};
};

/// Shares the cores among batches of CPU-bound tasks. A lone batch gets them all; of several, the one with the earliest
/// deadline is served first, then the one that came first. Any thread may call `run`, except from inside a task.
class Scheduler {
 public:
  using Task = std::function<Result<void>(std::size_t index)>;

  explicit Scheduler(SchedulerOptions options = {});
  ~Scheduler();

  std::size_t cores() const { return options_.cores; }

  /// Begins `task(0)` to `task(count - 1)` in that order, and returns when none is running. After a task fails or
  /// throws, the rest are dropped and its error is the result. Deadline: tasks were dropped because time ran out.
  Result<void> run(Priority priority, std::size_t count, const Task& task, Deadline deadline = {});

 private:
  struct Batch;

  /// A thread cannot regain OS priority that it gave up, so each priority has workers of its own.
  struct Lane {
    std::list<Batch*> waiting;  ///< Those with tasks not yet begun, in the order of service.
    std::condition_variable work_arrived;
    std::vector<std::jthread> workers;  ///< Started by the first batch.
  };

  void work(Lane& lane);
  void run_next_task(Lane& lane, std::unique_lock<std::mutex>& lock);

  const SchedulerOptions options_;
  std::mutex mutex_;  ///< Guards everything below, and every Batch.
  bool stopping_ = false;
  std::size_t interactive_batches_ = 0;
  std::condition_variable interactive_ended_;
  Lane interactive_;
  Lane background_;
};

}  // namespace vouch::system
