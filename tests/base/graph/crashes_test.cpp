#include <latch>

#include "base/graph/fixture.hpp"

namespace vouch::graph {
namespace {

using testing::HasSubstr;

class Crashes : public GraphTest {
 protected:
  /// Has every kind of write: a saved call, tasks, a pause with a ticket, and a last step.
  Graph<Word> eventful(Tally& tally) {
    const auto call = [&](const Word&, const Context& context) -> Result<Made> {
      tally.count("step " + std::to_string(context.step));
      const auto reply = VOUCH_TRY(context.once("model", [&] { return tally.count("model"), std::string("m"); }));
      return Made{.update = {reply}, .events = {{"called"}}};
    };
    const auto split = [](const Word&) { return std::vector<std::string>{"x", "y"}; };
    const auto task = [&](const Word&, const std::string& item, const Context&) {
      tally.count("task " + item);
      return Word::Update{item};
    };
    const auto ask = [&](const Word&, const Context& context) {
      tally.count("step " + std::to_string(context.step));
      return Made{.update = {"?"}, .events = {{"asked"}}, .rows = open_ticket(context.run_id), .wait_on = "key"};
    };
    const auto thank = [&](const Word& word, const Context& context) {
      tally.count("step " + std::to_string(context.step));
      return add("!")(word, context);
    };
    return must(Builder("g")
                    .node("call", call)
                    .fan_out("each", split, task, {.parallel_tasks = 1})
                    .node("ask", ask)
                    .node("thank", thank)
                    .path(kStart, "call", "each", "ask", "thank", kEnd)
                    .compile());
  }

  /// The writes of that graph, in order, by the work that each saves.
  static constexpr std::array kWrites{"start", "model",  "step 1", "task x", "task y",
                                      "join",  "step 3", "resume", "claim",  "step 5"};

  void fail_and_recover(FailingDatabase::Plan plan) {
    Tally tally;
    const auto graph = eventful(tally);
    const Runner survivor(graph, queue);
    const Change<Word::Update> reply{.update = {"yes"}, .rows = answer_ticket("yes")};
    bool created = false;
    bool paused = false;
    bool resumed = false;
    {
      Process process(test_database(), plan);
      const Runner runner(graph, process.queue);
      const auto run = runner.start({.id = "run"});
      created = run.has_value();
      paused = created && run->status == Status::kPaused;
      EXPECT_TRUE(!created || paused || (run->status == Status::kRunning && run->interruption));
      resumed = paused && runner.resume("run", reply);
      if (resumed) std::ignore = runner.finish("run", Deadline::after(0ms));
      EXPECT_GE(process.database.writes(), plan.at_write);
    }

    // What was acknowledged is kept, and a step is never there without its rows.
    const auto found = survivor.load("run");
    const std::int64_t steps = found ? found->steps : 0;
    EXPECT_EQ(found.has_value(), created || (plan.after_commit && plan.for_good));
    EXPECT_GE(steps, resumed ? 4 : paused ? 3 : 0);
    EXPECT_EQ(rows_in("tickets"), steps >= 3 ? 1 : 0);
    EXPECT_EQ(rows_in("tickets WHERE answer IS NOT NULL"), steps >= 4 ? 1 : 0);
    EXPECT_EQ(rows_in("jobs"), found && found->status == Status::kRunning ? 1 : 0);

    lapse_leases();
    if (!found) must(survivor.start({.id = "run"}));
    if (must(survivor.finish("run")).status == Status::kPaused) must(survivor.resume("run", reply));
    EXPECT_EQ(must(survivor.finish("run")).state.text, "mxy?yes!");
    EXPECT_THAT(must(read_events(database(), "run")),
                testing::ElementsAre(NumberedEvent{1, {"called"}}, NumberedEvent{2, {"asked"}},
                                     NumberedEvent{3, {"added", "!"}}));
    EXPECT_EQ(rows_in("jobs") + rows_in("graph_calls"), 0);

    // Only the work whose write was lost is done again, and the step that was in the middle of it.
    const std::string failed = kWrites.at(static_cast<std::size_t>(plan.at_write - 1));
    for (const auto& [work, times] : tally.counts()) {
      const bool again = (work == failed && !plan.after_commit) || (work == "step 1" && failed == "model");
      EXPECT_EQ(times, again ? 2 : 1) << work;
    }
  }

  static Result<Aside<Word::Update>> hand_over(const Word& /*word*/, const Fault& fault) {
    return Aside<Word::Update>{
        .outcome = {.update = {"(" + fault.node + ")"}, .rows = open_ticket("t"), .wait_on = "t"}, .pause_at = "ask"};
  }

  static Builder risking(Builder::Node risky) {
    return Builder("g")
        .node("safe", add("s"))
        .node("risky", std::move(risky))
        .node("ask", add("?", "key"))
        .node("thank", add("!"))
        .path(kStart, "safe", "risky", "ask", "thank", kEnd);
  }

  /// Starts or recovers the run in a new process, which `current` names while it lives.
  void in_new_process(const Builder& builder) {
    Process process(test_database());
    current = &process;
    lapse_leases();
    const Runner runner(must(builder.compile()), process.queue);
    std::ignore = runner.load("run") ? runner.finish("run") : runner.start({.id = "run"});
    current = nullptr;
  }

  Process* current = nullptr;
};

TEST_P(Crashes, ThePromisesHoldWhereverAWriteFails) {
  for (int write = 1; write <= std::ssize(kWrites); ++write) {
    for (const bool after_commit : {false, true}) {
      for (const bool for_good : {false, true}) {
        SCOPED_TRACE(testing::Message() << "write " << write << ", after " << after_commit << ", dies " << for_good);
        fail_and_recover({.at_write = write, .after_commit = after_commit, .for_good = for_good});
        must(database().write(statement("DELETE FROM graph_runs")));
        must(database().write(statement("DELETE FROM tickets")));
      }
    }
  }
}

TEST_P(Crashes, AStalledHolderCannotCommitEvenAfterAPauseAndAResume) {
  std::latch stalled(1);
  std::latch woken(1);
  const auto stall = [&](const Word&, const Context&) {
    stalled.count_down();
    woken.wait();
    return Made{.update = {"stale"}, .rows = open_ticket("stale")};
  };
  Process process(test_database());
  graph::Run<Word> seen;
  std::jthread holder([&] {
    seen = must(Runner(must(risking(stall).set_aside(hand_over).compile()), process.queue).start({.id = "run"}));
  });
  stalled.wait();

  const auto runner = runner_of(risking(add("r")));
  EXPECT_EQ(must(runner.finish("run", Deadline::after(5ms))).interruption.value_or(Error{}).code, ErrorCode::kDeadline);
  lapse_leases();
  EXPECT_EQ(must(runner.finish("run")).status, Status::kPaused);
  EXPECT_TRUE(runner.resume("run", {}));
  woken.count_down();
  holder.join();

  EXPECT_EQ(seen.state.text, "s");
  EXPECT_EQ(seen.interruption.value_or(Error{}).code, ErrorCode::kConflict);
  EXPECT_EQ(must(runner.finish("run")).state.text, "sr?!");
  EXPECT_EQ(rows_in("tickets"), 0);
}

TEST_P(Crashes, ARunThatKeepsCrashingGoesToAnExpert) {
  int crashes = 0;
  const auto crash = [&](const Word&, const Context& context) {
    must(context.once(std::to_string(++crashes), [] { return std::string(); }));
    current->database.die();
    return Made{};
  };
  const Builder builder = risking(crash).set_aside(hand_over);
  for (int process = 0; process < 4; ++process) in_new_process(builder);
  EXPECT_EQ(crashes, 3);

  const auto runner = runner_of(builder);
  EXPECT_THAT(must(runner.load("run")).fault, HasSubstr("died 3 times"));
  EXPECT_EQ(history().at(1).node, kSetAside);
  must(runner.resume_waiting("t", {.update = {"yes"}, .rows = answer_ticket("yes")}));
  EXPECT_EQ(must(runner.finish("run")).state.text, "s(risky)yes!");
}

TEST_P(Crashes, AHookThatCrashesTooIsPassedOver) {
  const auto crash = [&](const Word&, const Context&) { return current->database.die(), Made{}; };
  const auto hook = [&](const Word& word, const Fault& fault) {
    return current->database.die(), hand_over(word, fault);
  };
  for (int process = 0; process < 7; ++process) in_new_process(risking(crash).set_aside(hook));
  EXPECT_EQ(must(runner_of(risking(crash)).load("run")).status, Status::kFailed);
  EXPECT_EQ(rows_in("jobs"), 0);
}

TEST_P(Crashes, ANodeThatFailsForGoodIsSetAside) {
  const auto throws = [](const Word&, const Context&) -> Made { throw std::runtime_error("bad \xff"); };
  const auto give_up = [](const Word&, const Fault& fault) {
    EXPECT_EQ(fault.cause, Fault::Cause::kNodeFailed);
    return Aside<Word::Update>{.outcome = {.update = {"sorry"}, .rows = open_ticket(fault.run_id)}};
  };
  const auto runner = runner_of(risking(throws).set_aside(give_up));
  must(runner.start({.id = "run"}));
  const auto run = must(runner.load("run"));
  EXPECT_EQ(run.status, Status::kFailed);
  EXPECT_EQ(run.state.text, "ssorry");
  EXPECT_THAT(run.fault, HasSubstr("at \"risky\": unexpected exception: bad"));
  EXPECT_EQ(rows_in("tickets"), 1);
  EXPECT_EQ(rows_in("jobs"), 0);
}

TEST_P(Crashes, AHookIsTriedAgainOnlyIfThatCanHelp) {
  const auto broken = [](const Word&, const Context&) { return fail(ErrorCode::kInvalid, "no"); };
  Result<Aside<Word::Update>> verdict = fail(ErrorCode::kUnavailable, "later");
  const auto runner = runner_of(risking(broken).set_aside([&](const Word&, const Fault&) { return verdict; }));
  EXPECT_TRUE(must(runner.start({.id = "run"})).interruption);
  verdict = Aside<Word::Update>{.outcome = {.wait_on = "t"}, .pause_at = "no such node"};
  EXPECT_EQ(must(runner.finish("run")).status, Status::kFailed);
}

TEST_P(Crashes, RecoveryHasAFreshDeadlineAndStoppingItIsNoCrash) {
  in_new_process(risking([&](const Word&, const Context&) { return current->database.die(), Made{}; }));
  lapse_leases();
  for (int restart = 0; restart < 4; ++restart) {
    std::latch started(1);
    const auto until_stopped = [&](const Word&, const Context& context) {
      EXPECT_THAT(context.deadline.remaining(), testing::AllOf(testing::Gt(1h), testing::Le(2h)));
      started.count_down();
      jobs::sleep_for(60s, context.stop);
      return Made{.update = {"half done"}};
    };
    const jobs::Worker worker(queue, {runner_of(risking(until_stopped), {.stretch = 2h}).recovery()});
    started.wait();
  }
  EXPECT_EQ(must(runner_of(risking(add("r"))).finish("run")).state.text, "sr?");
}

VOUCH_ON_BOTH_DATABASES(Crashes);

}  // namespace
}  // namespace vouch::graph
