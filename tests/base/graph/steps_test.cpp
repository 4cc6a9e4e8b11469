#include <latch>

#include "base/graph/fixture.hpp"

namespace vouch::graph {
namespace {

using Steps = GraphTest;
using testing::ElementsAre;
using testing::HasSubstr;

Builder just(Builder::Node node, NodeOptions options = {}) {
  return Builder("g").node("only", std::move(node), options).path(kStart, "only", kEnd);
}

template <typename Work>
Builder over_letters(Work work, NodeOptions options = {}) {
  const auto split = [](const Word& word) { return std::vector<char>(word.text.begin(), word.text.end()); };
  return Builder("g").fan_out("each", split, work, options).node("join", add(".")).path(kStart, "each", "join", kEnd);
}

Builder grow_to_three() {
  const auto until_three = [](const Word& word) {
    return word.text.size() < 3 ? Route{"grow", "too short"} : Route{"stop", "long enough"};
  };
  return Builder("g")
      .node("grow", add("a"))
      .node("stop", add("."))
      .path(kStart, "grow")
      .branch("grow", until_three, {"grow", "stop"})
      .path("stop", kEnd);
}

TEST_P(Steps, ARunLeavesItsStateHistoryAndEvents) {
  Process process(test_database());
  const auto run = must(Runner(must(grow_to_three().compile()), process.queue).start({.id = "run", .state = {">"}}));
  EXPECT_EQ(run.status, Status::kDone);
  EXPECT_EQ(run.state.text, ">aa.");
  EXPECT_EQ(process.database.writes(), 1 + 3);
  EXPECT_EQ(rows_in("jobs"), 0);
  EXPECT_EQ(must(runner_of(grow_to_three()).load("run")).state.text, ">aa.");

  const auto steps = history();
  ASSERT_EQ(steps.size(), 3);
  EXPECT_EQ(steps[0].route, (Route{"grow", "too short"}));
  EXPECT_EQ(steps[1].route, (Route{"stop", "long enough"}));
  EXPECT_EQ(steps[2].node, "stop");
  EXPECT_EQ(steps[2].number, 3);
  EXPECT_THAT(steps[2].updates, ElementsAre("\".\""));
  EXPECT_THAT(must(read_events(database(), "run", 1)),
              ElementsAre(NumberedEvent{2, {"added", "a"}}, NumberedEvent{3, {"added", "."}}));
}

TEST_P(Steps, EventsCanBeReadFromTheMiddleOfAStep) {
  const Event awkward{"b", std::string("\0年", 4)};
  const auto three = [&](const Word&, const Context&) { return Made{.events = {{"a"}, awkward, {"c"}}}; };
  must(runner_of(just(three)).start({.id = "run"}));
  EXPECT_THAT(must(read_events(database(), "run", 1)), ElementsAre(NumberedEvent{2, awkward}, NumberedEvent{3, {"c"}}));
  EXPECT_THAT(must(read_events(database(), "run", 3)), ElementsAre());
}

TEST_P(Steps, AnErrorFromStartMeansThatNothingWasCreated) {
  const auto runner = runner_of(just(add("a")));
  must(runner.start({.id = "run", .rows = open_ticket("t")}));
  EXPECT_THAT(runner.start({.id = "run", .rows = open_ticket("u")}), FailsWith(ErrorCode::kConflict, "already a run"));
  EXPECT_THAT(runner.start({.id = "new", .rows = open_ticket("t")}), FailsWith(ErrorCode::kConflict, "tickets"));
  EXPECT_THAT(runner.start({.id = "new", .deadline = Deadline::after(0ms)}), FailsWith(ErrorCode::kDeadline, "start"));
  EXPECT_THAT(runner.load("new"), FailsWith(ErrorCode::kNotFound, "new"));
  EXPECT_EQ(rows_in("tickets"), 1);
}

TEST_P(Steps, StepsGoOnAfterTheDeadlineAndSeeIt) {
  const auto slow = [](const Word&, const Context& context) {
    std::this_thread::sleep_until(context.deadline.at());
    return Made{.update = {"slow "}};
  };
  const auto in_time = [](const Word&, Deadline deadline) {
    return Route{deadline.passed() ? "degrade" : std::string(kEnd), ""};
  };
  const auto runner = runner_of(Builder("g")
                                    .node("slow", slow)
                                    .node("degrade", add("degraded"), {.timeout = 1h})
                                    .path(kStart, "slow")
                                    .branch("slow", in_time, {"degrade", kEnd})
                                    .path("degrade", kEnd));
  EXPECT_EQ(must(runner.start({.id = "run", .deadline = Deadline::after(200ms)})).state.text, "slow degraded");
}

TEST_P(Steps, ARetryKeepsItsKeyAndItsFinishedCalls) {
  Tally tally;
  const auto flaky = [&](const Word&, const Context& context) -> Result<Made> {
    tally.count(context.idempotency_key);
    const auto reply = VOUCH_TRY(context.once("model", [&] { return std::to_string(tally.count("model")); }));
    if (context.attempt == 1) return fail(ErrorCode::kUnavailable, "not yet");
    return Made{.update = {reply}, .rows = open_ticket(context.attempt == 2 ? "taken" : reply)};
  };
  const NodeOptions thrice{.attempts = 3, .first_retry = 5ms};
  const auto runner =
      runner_of(Builder("g").node("a", flaky, thrice).node("b", flaky, thrice).path(kStart, "a", "b", kEnd));
  EXPECT_EQ(must(runner.start({.id = "run", .rows = open_ticket("taken")})).state.text, "12");
  EXPECT_EQ(tally.counts(), (std::map<std::string, int>{{"model", 2}, {"run/1", 3}, {"run/2", 3}}));
  EXPECT_EQ(history().at(0).attempts, 3);
  EXPECT_GE(history().at(0).took, 15ms);
  EXPECT_EQ(rows_in("graph_calls"), 0);
}

TEST_P(Steps, NothingIsRetriedWhenItCannotHelp) {
  int calls = 0;
  ErrorCode code = ErrorCode::kInvalid;
  const auto broken = [&](const Word&, const Context&) {
    ++calls;
    return fail(code, "no");
  };
  const auto runner = runner_of(just(broken, {.attempts = 5, .first_retry = 30s}));
  EXPECT_EQ(must(runner.start({.id = "invalid"})).status, Status::kFailed);
  code = ErrorCode::kUnavailable;
  EXPECT_EQ(must(runner.start({.id = "no time", .deadline = Deadline::after(20s)})).status, Status::kFailed);
  EXPECT_EQ(calls, 2);
}

TEST_P(Steps, AResultAfterTheTimeoutIsDiscarded) {
  const auto late = [](const Word&, const Context& context) {
    std::this_thread::sleep_until(context.deadline.at());
    return Made{.update = {"late"}, .rows = open_ticket("t")};
  };
  const auto run = must(runner_of(just(late, {.timeout = 5ms})).start({.id = "run"}));
  EXPECT_EQ(run.status, Status::kFailed);
  EXPECT_THAT(run.fault, HasSubstr("over 5 ms"));
  EXPECT_EQ(run.state.text, "");
  EXPECT_EQ(rows_in("tickets"), 0);
}

TEST_P(Steps, TasksRunTogetherAndMergeInOrder) {
  std::latch together(3);
  Tally keys;
  const auto shout = [&](const Word&, char letter, const Context& context) {
    keys.count(context.idempotency_key);
    together.arrive_and_wait();
    std::this_thread::sleep_for(('c' - letter) * 10ms);
    return Word::Update{must(context.once("same name", [&] { return std::string(2, letter); }))};
  };
  const auto runner = runner_of(over_letters(shout));
  EXPECT_EQ(must(runner.start({.id = "run", .state = {"abc"}})).state.text, "abcaabbcc.");
  EXPECT_EQ(history().at(0).updates.size(), 3);
  EXPECT_EQ(keys.counts(), (std::map<std::string, int>{{"run/1/1", 1}, {"run/1/2", 1}, {"run/1/3", 1}}));
  EXPECT_EQ(must(runner.start({.id = "no tasks"})).state.text, ".");
}

TEST_P(Steps, AFailedTaskFailsTheWholeStep) {
  Tally tally;
  const auto picky = [&](const Word&, char letter, const Context&) -> Result<Word::Update> {
    tally.count({letter});
    if (letter == 'b') return fail(ErrorCode::kUnavailable, "not b");
    return Word::Update{"!"};
  };
  const auto runner =
      runner_of(over_letters(picky, {.attempts = 2, .first_retry = 1ms, .parallel_tasks = 1}), {.max_tasks = 3});
  const auto run = must(runner.start({.id = "run", .state = {"abc"}}));
  EXPECT_THAT(run.fault, HasSubstr("task 2: not b"));
  EXPECT_EQ(run.state.text, "abc");
  EXPECT_THAT(must(runner.start({.id = "wide", .state = {"aaaa"}})).fault, HasSubstr("4 tasks"));
  EXPECT_EQ(tally.counts(), (std::map<std::string, int>{{"a", 1}, {"b", 2}}));
  EXPECT_EQ(rows_in("graph_calls"), 0);
}

TEST_P(Steps, TheStepLimitStopsALoop) {
  const auto run = must(runner_of(grow_to_three(), {.max_steps = 2}).start({.id = "run"}));
  EXPECT_EQ(run.status, Status::kFailed);
  EXPECT_EQ(run.state.text, "aa");
  EXPECT_THAT(run.fault, HasSubstr("limit of 2 steps"));
  EXPECT_EQ(must(runner_of(grow_to_three(), {.max_steps = 4}).start({.id = "just enough"})).status, Status::kDone);
}

TEST_P(Steps, ABranchMayChooseOnlyWhatItLists) {
  const auto astray = [](const Word&) { return Route{"a", ""}; };
  const auto runner = runner_of(Builder("g").node("a", add("a")).path(kStart, "a").branch("a", astray, {kEnd}));
  const auto run = must(runner.start({.id = "run"}));
  EXPECT_THAT(run.fault, HasSubstr("does not list"));
  EXPECT_EQ(run.state.text, "");
}

VOUCH_ON_BOTH_DATABASES(Steps);

}  // namespace
}  // namespace vouch::graph
