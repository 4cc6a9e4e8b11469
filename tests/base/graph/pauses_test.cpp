#include <latch>

#include "base/graph/fixture.hpp"

namespace vouch::graph {
namespace {

using Pauses = GraphTest;
using testing::ElementsAre;

Builder ask_then_thank() {
  const auto by_reply = [](const Word& word) {
    return word.text.ends_with("no") ? Route{std::string(kEnd), "refused"} : Route{"thank", "agreed"};
  };
  return Builder("g")
      .node("ask", add("?", "key"))
      .node("thank", add("!"))
      .path(kStart, "ask")
      .branch("ask", by_reply, {"thank", kEnd})
      .path("thank", kEnd);
}

/// The next release's Word, which saves an object where the last saved a string.
struct Word2 : Word {
  static constexpr int kVersion = 2;
  static void upgrade_state(Json& json, int /*from*/) { json = {{"text", json}}; }
  static void upgrade_update(Json& json, int from) { json = json.get<std::string>() + std::to_string(from); }
};
void to_json(Json& json, const Word2& word) { json = {{"text", word.text}}; }
void from_json(const Json& json, Word2& word) { word.text = json.at("text"); }

TEST_P(Pauses, ARunIsUpdatedResumedAndFinishedByAnotherProcess) {
  const auto runner = runner_of(ask_then_thank(), {.max_steps = 1});
  const auto paused = must(runner.start({.id = "run"}));
  EXPECT_EQ(paused.status, Status::kPaused);
  EXPECT_EQ(paused.waiting_on, "key");
  EXPECT_EQ(rows_in("jobs"), 0);

  must(runner.update("run", {.update = {"hm "}}));
  EXPECT_EQ(must(runner.finish("run")).waiting_on, "key");
  must(runner.resume("run", {.update = {"yes"}, .events = {{"replied"}}}));
  EXPECT_EQ(must(runner.load("run")).status, Status::kRunning);
  EXPECT_THAT(runner.update("run", {}), FailsWith(ErrorCode::kConflict, "not paused"));
  EXPECT_THAT(runner.resume("absent", {}), FailsWith(ErrorCode::kNotFound, "absent"));

  Process other(test_database());
  const auto done = must(Runner(must(ask_then_thank().compile()), other.queue, {.max_steps = 1}).finish("run"));
  EXPECT_EQ(done.status, Status::kDone);
  EXPECT_EQ(done.state.text, "?hm yes!");
  EXPECT_EQ(history().at(1).node, kUpdated);
  EXPECT_EQ(history().at(2).route, (Route{"thank", "agreed"}));
  EXPECT_THAT(must(read_events(database(), "run", 1)),
              ElementsAre(NumberedEvent{2, {"replied"}}, NumberedEvent{3, {"added", "!"}}));
}

TEST_P(Pauses, AResumeCanEndTheRunAndItsRowsCanRefuseIt) {
  const auto runner = runner_of(ask_then_thank());
  must(runner.start({.id = "run"}));
  EXPECT_THAT(runner.resume("run", {.update = {"yes"}, .rows = answer_ticket("yes")}),
              FailsWith(ErrorCode::kConflict, "answered already"));
  must(runner.resume("run", {.update = {"no"}}));
  EXPECT_EQ(must(runner.load("run")).status, Status::kDone);
  EXPECT_EQ(must(runner.load("run")).state.text, "?no");
  EXPECT_EQ(rows_in("jobs"), 0);
}

TEST_P(Pauses, OfRacingResumesOneWins) {
  const auto graph = must(ask_then_thank().compile());
  must(Runner(graph, queue).start({.id = "run"}));
  std::latch start(6);
  {
    std::array<std::jthread, 6> experts;
    for (std::size_t expert = 0; expert < experts.size(); ++expert) {
      experts.at(expert) = std::jthread([&, reply = std::to_string(expert)] {
        Process process(test_database());
        const Runner runner(graph, process.queue);
        start.arrive_and_wait();
        const auto resumed = runner.resume("run", {.update = {reply}, .rows = open_ticket(reply)});
        if (!resumed) {
          EXPECT_THAT(resumed, FailsWith(ErrorCode::kConflict, "not paused"));
        }
        const auto run = must(runner.finish("run"));
        EXPECT_EQ(run.status, Status::kDone);
        EXPECT_EQ(run.state.text == "?" + reply + "!", resumed.has_value());
      });
    }
  }
  EXPECT_EQ(rows_in("tickets"), 1);
  EXPECT_EQ(history().size(), 3);
}

TEST_P(Pauses, ManyRunsWaitOnOneKeyAndAWorkerFinishesThem) {
  const auto runner = runner_of(ask_then_thank());
  must(runner.start({.id = "a", .state = {"a"}, .rows = open_ticket("t")}));
  must(runner.start({.id = "b", .state = {"b"}}));
  EXPECT_THAT(must(runner.resume_waiting("another key", {})), ElementsAre());
  const Change<Word::Update> reply{.update = {"yes"}, .rows = answer_ticket("yes")};
  EXPECT_THAT(must(runner.resume_waiting("key", reply)), ElementsAre("a", "b"));
  EXPECT_THAT(runner.resume_waiting("key", reply), FailsWith(ErrorCode::kConflict, "answered already"));

  const jobs::Worker worker(queue, {runner.recovery()});
  for (const auto limit = Deadline::after(60s); rows_in("jobs") > 0 && !limit.passed();)
    std::this_thread::sleep_for(2ms);
  EXPECT_EQ(must(runner.load("a")).state.text, "a?yes!");
  EXPECT_EQ(must(runner.load("b")).state.text, "b?yes!");
}

TEST_P(Pauses, PausedAndUnfinishedRunsSurviveAnUpgrade) {
  const auto steps = [](auto builder) {
    return builder.node("before", add("b"))
        .node("ask", add("?", "key"))
        .node("thank", add("!"))
        .path(kStart, "before", "ask", "thank", kEnd);
  };
  const auto old_graph = must(steps(Builder("g")).compile());
  must(Runner(old_graph, queue).start({.id = "paused"}));
  Process crashing(test_database(), {.at_write = 3});
  must(Runner(old_graph, crashing.queue).start({.id = "cut short"}));
  lapse_leases();

  const Runner upgraded(must(steps(GraphBuilder<Word2>("g")).compile()), queue);
  must(upgraded.resume("paused", {.update = {"yes"}}));
  EXPECT_EQ(must(upgraded.finish("paused")).state.text, "b?yes!");
  EXPECT_EQ(must(upgraded.finish("cut short")).state.text, "b1?");
  EXPECT_THAT(Runner(old_graph, queue).load("paused"), FailsWith(ErrorCode::kInvalid, "newer release"));
}

VOUCH_ON_BOTH_DATABASES(Pauses);

}  // namespace
}  // namespace vouch::graph
