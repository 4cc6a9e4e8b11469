#include "base/system/scheduler.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <atomic>
#include <latch>
#include <stdexcept>

#include "support/results.hpp"
#include "support/temp_folder.hpp"

namespace vouch::system {
namespace {

using namespace std::chrono_literals;

/// Keeps one core busy with an interactive task until it is destroyed.
class Occupant {
 public:
  explicit Occupant(Scheduler& scheduler)
      : caller_([this, &scheduler] {
          must(scheduler.run(Priority::kInteractive, 1, [this](std::size_t) -> Result<void> {
            begun_.count_down();
            released_.wait();
            return {};
          }));
        }) {
    begun_.wait();
  }
  ~Occupant() { released_.count_down(); }

 private:
  std::latch begun_{1};
  std::latch released_{1};
  std::jthread caller_;
};

Scheduler::Task counting(std::atomic<int>& calls) {
  return [&calls](std::size_t) -> Result<void> {
    ++calls;
    return {};
  };
}

TEST(Scheduler, RunsEveryTaskOfEveryCallerOnce) {
  Scheduler scheduler({.cores = 3});
  std::vector<std::jthread> callers;
  for (const Priority priority : {Priority::kInteractive, Priority::kBackground}) {
    for (std::size_t count = 0; count < 200; count += 33) {
      callers.emplace_back([&scheduler, priority, count] {
        std::vector<int> calls(count);
        must(scheduler.run(priority, count, [&](std::size_t index) -> Result<void> {
          ++calls[index];
          return {};
        }));
        EXPECT_THAT(calls, testing::Each(1));
      });
    }
  }
}

TEST(Scheduler, ALoneBatchGetsEveryCore) {
  Scheduler scheduler({.cores = 4});
  std::latch all_running(4);
  EXPECT_TRUE(scheduler.run(Priority::kInteractive, 4, [&](std::size_t) -> Result<void> {
    all_running.arrive_and_wait();
    return {};
  }));
}

TEST(Scheduler, AnEarlierDeadlineOvertakesABatchThatIsUnderWay) {
  Scheduler scheduler({.cores = 1});
  std::atomic<int> urgent_calls = 0;
  std::jthread urgent;
  // Goes on until the urgent task has run, so it can only succeed by being overtaken.
  const auto patient = [&](std::size_t index) -> Result<void> {
    if (index == 0) {
      urgent = std::jthread(
          [&] { must(scheduler.run(Priority::kInteractive, 1, counting(urgent_calls), Deadline::after(1h))); });
    }
    std::this_thread::sleep_for(1ms);
    if (urgent_calls > 0) return fail(ErrorCode::kConflict, "overtaken");
    return {};
  };
  EXPECT_THAT(scheduler.run(Priority::kInteractive, 20'000, patient, Deadline::after(2h)),
              FailsWith(ErrorCode::kConflict, "overtaken"));
}

TEST(Scheduler, DropsTasksNotBegunByTheDeadline) {
  Scheduler scheduler({.cores = 1});
  std::atomic<int> calls = 0;
  EXPECT_THAT(scheduler.run(Priority::kInteractive, 2, counting(calls), Deadline::after(0ms)),
              FailsWith(ErrorCode::kDeadline, "2 of 2"));
  const Occupant occupant(scheduler);
  EXPECT_THAT(scheduler.run(Priority::kInteractive, 3, counting(calls), Deadline::after(20ms)),
              FailsWith(ErrorCode::kDeadline, "3 of 3"));
  EXPECT_EQ(calls, 0);
}

TEST(Scheduler, BackgroundWorkWaitsForInteractiveWork) {
  Scheduler scheduler({.cores = 2, .longest_yield = 1h});
  std::atomic<int> calls = 0;
  {
    const Occupant occupant(scheduler);
    EXPECT_THAT(scheduler.run(Priority::kBackground, 1, counting(calls), Deadline::after(50ms)),
                FailsWith(ErrorCode::kDeadline, "1 of 1"));
  }
  must(scheduler.run(Priority::kBackground, 1, counting(calls)));
  EXPECT_EQ(calls, 1);
}

TEST(Scheduler, BackgroundWorkIsNotStarved) {
  Scheduler scheduler({.cores = 1, .longest_yield = 1ms});
  const Occupant occupant(scheduler);
  std::atomic<int> calls = 0;
  must(scheduler.run(Priority::kBackground, 3, counting(calls)));
  EXPECT_EQ(calls, 3);
}

TEST(Scheduler, OnlyBackgroundWorkHasALowerSystemPriority) {
  Scheduler scheduler;
  const auto niceness_at = [&](Priority priority) {
    int niceness = 0;
    must(scheduler.run(priority, 1, [&](std::size_t) -> Result<void> {
      niceness = getpriority(PRIO_PROCESS, 0);
      return {};
    }));
    return niceness;
  };
  const int own = getpriority(PRIO_PROCESS, 0);
  EXPECT_EQ(niceness_at(Priority::kBackground), std::min(own + 10, 19));
  EXPECT_EQ(niceness_at(Priority::kInteractive), own);
}

TEST(Scheduler, AnExceptionBecomesTheResultAndDropsTheRest) {
  Scheduler scheduler({.cores = 1});
  int calls = 0;
  const auto throwing = [&](std::size_t) -> Result<void> {
    ++calls;
    throw std::runtime_error("broken");
  };
  EXPECT_THAT(scheduler.run(Priority::kInteractive, 5, throwing), FailsWith(ErrorCode::kInternal, "broken"));
  EXPECT_EQ(calls, 1);
}

TEST(UsableCores, ObeysTheQuotaOfAnEnclosingCgroup) {
  const TempFolder root;
  const std::size_t unlimited = usable_cores(root.path());
  root.write("proc/self/cgroup", "0::/pods/vouch\n");
  root.write("sys/fs/cgroup/pods/vouch/cpu.max", "max 100000\n");
  EXPECT_EQ(usable_cores(root.path()), unlimited);

  root.write("sys/fs/cgroup/pods/cpu.max", "50000 100000\n");
  EXPECT_EQ(usable_cores(root.path()), 1);
}

TEST(UsableCores, ObeysAVersionOneQuota) {
  const TempFolder root;
  const std::size_t unlimited = usable_cores(root.path());
  root.write("proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/docker/abc\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(usable_cores(root.path()), unlimited);

  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
  EXPECT_EQ(usable_cores(root.path()), 1);
}

}  // namespace
}  // namespace vouch::system
