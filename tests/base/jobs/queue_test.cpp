#include "base/jobs/queue.hpp"

#include <atomic>
#include <latch>

#include "base/jobs/worker.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"

namespace vouch::jobs {
namespace {

using namespace std::chrono_literals;

constexpr QueueOptions kOptions{.lease = 1h, .poll = 2ms, .first_retry = 1min, .longest_retry = 3min};

Result<void> succeed(Lease& /*lease*/, const std::stop_token& /*stop*/) { return {}; }
Result<void> break_down(Lease& /*lease*/, const std::stop_token& /*stop*/) {
  return fail(ErrorCode::kUnavailable, "broken \xff");
}

class Jobs : public DatabaseTest {
 protected:
  void SetUp() override {
    must(store::migrate(database(), {&schema(), 1}));
    must(database().write(statement("CREATE TABLE effects (name TEXT PRIMARY KEY)")));
  }

  void add(const NewJob& job) {
    must(database().write([&](store::Transaction& transaction) { return enqueue(transaction, job); }));
  }
  Job add_and_claim() {
    add({.id = "job", .kind = "kind"});
    return must(queue.claim("job")).value();
  }
  void lapse() { must(database().write(statement("UPDATE jobs SET leased_until = 1"))); }
  static store::Write effect(const std::string& name) { return statement("INSERT INTO effects VALUES (?)", {name}); }
  store::Rows effects() { return must(database().query("SELECT name FROM effects ORDER BY name")); }
  std::int64_t number(const std::string& sql) { return must(database().query(sql))[0][0].integer(); }
  void await(const std::string& sql) {
    for (const auto limit = Deadline::after(60s); number(sql) == 0; std::this_thread::sleep_for(2ms)) {
      ASSERT_FALSE(limit.passed()) << sql;
    }
  }

  Queue queue{database(), kOptions};
};

TEST_P(Jobs, EnqueueIsIdempotentAndCommitsWithItsCaller) {
  add({.id = "a", .kind = "kind", .payload = "first"});
  add({.id = "a", .kind = "kind", .payload = "second"});
  EXPECT_FALSE(database().write([](store::Transaction& transaction) -> Result<void> {
    VOUCH_TRY(enqueue(transaction, {.id = "b", .kind = "kind"}));
    return fail(ErrorCode::kInvalid, "never mind");
  }));
  EXPECT_EQ(must(queue.claim_next("kind")).value().payload, "first");
  EXPECT_FALSE(must(queue.claim_next("kind")));
}

TEST_P(Jobs, TheMostUrgentDueJobOfTheKindGoesFirst) {
  add({.id = "new", .kind = "kind"});
  add({.id = "old", .kind = "kind", .delay = -1h});
  add({.id = "urgent", .kind = "kind", .priority = 1});
  add({.id = "not due", .kind = "kind", .priority = 9, .delay = 1h});
  add({.id = "other", .kind = "other", .priority = 9});
  std::vector<std::string> order;
  while (const auto job = must(queue.claim_next("kind"))) order.push_back(job->id);
  EXPECT_THAT(order, testing::ElementsAre("urgent", "old", "new"));
  EXPECT_TRUE(must(queue.claim("not due")));
  EXPECT_FALSE(must(queue.claim("not due")));
  EXPECT_THAT(queue.claim("absent"), FailsWith(ErrorCode::kNotFound, "absent"));
}

TEST_P(Jobs, AStalledHolderCanDoNothing) {
  Lease stalled(queue, add_and_claim());
  lapse();
  Lease next(queue, must(queue.claim_next("kind")).value());
  EXPECT_EQ(next.job().lapses, 1);
  for (const auto& late :
       {stalled.write(effect("late")), stalled.complete(effect("late")), stalled.release(), stalled.retry_later({})}) {
    EXPECT_THAT(late, FailsWith(ErrorCode::kConflict, "another holder"));
  }
  EXPECT_TRUE(stalled.lost());
  must(next.complete(effect("next")));

  add_and_claim();
  EXPECT_FALSE(stalled.write(effect("late"))) << "a new job with the old id is not the stalled holder's";
  EXPECT_EQ(effects(), (store::Rows{{"next"}}));
}

TEST_P(Jobs, FailedRowsKeepTheJobAndTheLease) {
  Lease lease(queue, add_and_claim());
  must(lease.write(effect("once")));
  EXPECT_THAT(lease.complete(effect("once")), FailsWith(ErrorCode::kConflict, "effects"));
  EXPECT_FALSE(lease.lost());
  EXPECT_TRUE(lease.complete());
}

TEST_P(Jobs, OnlyProgressClearsLapses) {
  Job job = add_and_claim();
  for (const auto& [progress, lapses] : {std::pair{Progress::kNone, 1}, {Progress::kNone, 2}, {Progress::kMade, 1}}) {
    must(Lease(queue, job).write({}, progress));
    lapse();
    job = must(queue.claim("job")).value();
    EXPECT_EQ(job.lapses, lapses);
  }
}

TEST_P(Jobs, AFailureIsKeptAndBacksOff) {
  Job job = add_and_claim();
  for (const int minutes : {1, 2, 3, 3}) {
    EXPECT_THAT(queue.run(job, break_down), FailsWith(ErrorCode::kUnavailable, "broken"));
    EXPECT_EQ(number("SELECT (due_at - now_ms() + 30000) / 60000 FROM jobs"), minutes);
    EXPECT_FALSE(must(queue.claim_next("kind")));
    job = must(queue.claim("job")).value();
  }
  EXPECT_EQ(job.failures, 4);
  EXPECT_EQ(job.lapses, 0);
  EXPECT_EQ(job.last_error, "broken \xff");
  EXPECT_THAT(
      queue.run(job, [](Lease&, const std::stop_token&) -> Result<void> { throw std::runtime_error("thrown"); }),
      FailsWith(ErrorCode::kInternal, "thrown"));
  EXPECT_EQ(number("SELECT failures FROM jobs"), 5);
}

TEST_P(Jobs, ALeaseIsRenewedAndItsLossStopsTheHandler) {
  Queue brief(database(), {.lease = 40ms});
  add({.id = "job", .kind = "kind"});
  const auto outcome = brief.run(must(brief.claim("job")).value(), [&](Lease&, const std::stop_token& stop) {
    const auto first = number("SELECT leased_until FROM jobs");
    await("SELECT leased_until > " + std::to_string(first + 80) + " FROM jobs");
    must(database().write(statement("UPDATE jobs SET fence = fence + 1")));
    EXPECT_FALSE(sleep_for(60s, stop));
    return Result<void>{};
  });
  EXPECT_THAT(outcome, FailsWith(ErrorCode::kConflict, "taken over"));
  EXPECT_EQ(number("SELECT COUNT(*) FROM jobs"), 1);
}

TEST_P(Jobs, WorkersOfTwoProcessesRunEachJobOnce) {
  for (int id = 0; id < 100; ++id) add({.id = std::to_string(id), .kind = "kind"});
  std::atomic<int> runs = 0;
  const Duty duty{.kind = "kind",
                  .handler =
                      [&](Lease&, const std::stop_token&) {
                        ++runs;
                        return Result<void>{};
                      },
                  .threads = 4};
  const auto other_database = test_database().open();
  Queue other_queue(*other_database, kOptions);
  const Worker one(queue, {duty});
  const Worker other(other_queue, {duty});
  await("SELECT COUNT(*) = 0 FROM jobs");
  EXPECT_EQ(runs, 100);
}

TEST_P(Jobs, ALongJobHoldsUpNoOtherKindAndIsReleasedOnStop) {
  std::latch started(1);
  const auto endless = [&](Lease&, const std::stop_token& stop) {
    started.count_down();
    EXPECT_FALSE(sleep_for(60s, stop));
    return Result<void>{};
  };
  {
    const Worker worker(queue, {{"long", endless}, {"short", succeed}});
    add({.id = "long", .kind = "long"});
    started.wait();
    add({.id = "short", .kind = "short"});
    await("SELECT COUNT(*) = 1 FROM jobs");
  }
  const Job again = must(queue.claim_next("long")).value();
  EXPECT_EQ(again.lapses, 0);
  EXPECT_EQ(again.failures, 0);
}

TEST_P(Jobs, RunOrWaitRunsOnlyItsOwnJob) {
  add({.id = "mine", .kind = "kind"});
  add({.id = "theirs", .kind = "kind", .priority = 1});
  EXPECT_THAT(queue.run_or_wait("mine", break_down), FailsWith(ErrorCode::kUnavailable, "broken"));
  EXPECT_TRUE(queue.run_or_wait("mine", succeed));
  EXPECT_TRUE(queue.run_or_wait("mine", break_down)) << "it is complete already";
  EXPECT_EQ(must(database().query("SELECT id FROM jobs")), (store::Rows{{"theirs"}}));
}

TEST_P(Jobs, RunOrWaitWaitsForAHolder) {
  Lease holder(queue, add_and_claim());
  EXPECT_THAT(queue.run_or_wait("job", break_down, {}, Deadline::after(10ms)), FailsWith(ErrorCode::kDeadline, "job"));
  const std::jthread finishing([&] {
    std::this_thread::sleep_for(20ms);
    must(holder.complete(effect("holder")));
  });
  EXPECT_TRUE(queue.run_or_wait("job", break_down));
  EXPECT_EQ(effects(), (store::Rows{{"holder"}}));
}

TEST_P(Jobs, RunOrWaitTakesOverFromAHolderThatVanished) {
  add({.id = "job", .kind = "kind"});
  ASSERT_TRUE(must(Queue(database(), {.lease = 50ms}).claim("job")));
  must(queue.run_or_wait("job", [](Lease& lease, const std::stop_token&) { return lease.write(effect("waiter")); }));
  EXPECT_EQ(effects(), (store::Rows{{"waiter"}}));
  EXPECT_EQ(number("SELECT COUNT(*) FROM jobs"), 0);
}

VOUCH_ON_BOTH_DATABASES(Jobs);

}  // namespace
}  // namespace vouch::jobs
