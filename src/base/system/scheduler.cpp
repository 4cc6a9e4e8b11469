#include "base/system/scheduler.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <exception>
#include <string>

namespace vouch::system {
namespace {

// A tenth of a contended core. Any less, and a background thread that holds a lock would keep questions waiting.
constexpr int kBackgroundNiceness = 10;

// On Linux, niceness belongs to the thread.
void lower_thread_priority() { setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + kBackgroundNiceness); }

Result<void> call(const Scheduler::Task& task, std::size_t index) {
  try {
    return task(index);
  } catch (const std::exception& exception) {
    return fail(ErrorCode::kInternal, exception.what());
  }
}

}  // namespace

struct Scheduler::Batch {
  const Task& task;
  std::size_t count;
  Deadline deadline;
  std::size_t begun = 0;
  std::size_t running = 0;
  Result<void> result;
  std::condition_variable settled;

  bool is_settled() const { return running == 0 && (begun == count || !result || deadline.passed()); }
};

Scheduler::Scheduler(SchedulerOptions options) : options_(options) {}

Scheduler::~Scheduler() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  for (Lane* lane : {&interactive_, &background_}) {
    lane->work_arrived.notify_all();
    lane->workers.clear();
  }
}

Result<void> Scheduler::run(Priority priority, std::size_t count, const Task& task, Deadline deadline) {
  if (count == 0) return {};
  const bool interactive = priority == Priority::kInteractive;
  Lane& lane = interactive ? interactive_ : background_;
  Batch batch{.task = task, .count = count, .deadline = deadline};

  std::unique_lock lock(mutex_);
  while (lane.workers.size() < options_.cores) lane.workers.emplace_back([this, &lane] { work(lane); });
  const auto is_due_later = [&](const Batch* other) { return other->deadline.at() > deadline.at(); };
  lane.waiting.insert(std::ranges::find_if(lane.waiting, is_due_later), &batch);
  if (interactive) ++interactive_batches_;
  for (std::size_t woken = 0; woken < std::min(count, options_.cores); ++woken) lane.work_arrived.notify_one();

  batch.settled.wait_until(lock, deadline.at(), [&] { return batch.is_settled(); });
  lane.waiting.remove(&batch);
  batch.settled.wait(lock, [&] { return batch.running == 0; });
  if (interactive && --interactive_batches_ == 0) interactive_ended_.notify_all();

  if (batch.result && batch.begun < count) {
    return fail(ErrorCode::kDeadline, "time ran out with " + std::to_string(count - batch.begun) + " of " +
                                          std::to_string(count) + " tasks still waiting for a core");
  }
  return batch.result;
}

void Scheduler::work(Lane& lane) {
  const bool background = &lane == &background_;
  if (background) lower_thread_priority();
  std::unique_lock lock(mutex_);
  while (true) {
    lane.work_arrived.wait(lock, [&] { return stopping_ || !lane.waiting.empty(); });
    if (background) {
      interactive_ended_.wait_for(lock, options_.longest_yield, [&] { return interactive_batches_ == 0; });
    }
    if (stopping_) return;
    if (!lane.waiting.empty()) run_next_task(lane, lock);
  }
}

void Scheduler::run_next_task(Lane& lane, std::unique_lock<std::mutex>& lock) {
  Batch& batch = *lane.waiting.front();
  if (!batch.result || batch.deadline.passed()) {
    lane.waiting.pop_front();
    return;
  }
  const std::size_t index = batch.begun++;
  if (batch.begun == batch.count) lane.waiting.pop_front();

  ++batch.running;
  lock.unlock();
  Result<void> result = call(batch.task, index);
  lock.lock();
  --batch.running;

  if (batch.result) batch.result = std::move(result);
  if (batch.is_settled()) batch.settled.notify_one();
}

}  // namespace vouch::system
