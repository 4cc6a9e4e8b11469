// Durable steps a second, on a graph whose nodes do nothing.
// Usage: graph_steps FOLDER | postgresql://…

#include <array>
#include <atomic>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/core/ids.hpp"
#include "base/graph/runner.hpp"
#include "base/store/open.hpp"

namespace vouch {
namespace {

constexpr int kStepsInARun = 10;
constexpr Milliseconds kDuration{2000};

struct Count {
  static constexpr int kVersion = 1;
  using Update = Count;
  int steps = 0;
};
void reduce(Count& count, Count update) { count.steps += update.steps; }
void to_json(Json& json, const Count& count) { json = count.steps; }
void from_json(const Json& json, Count& count) { count.steps = json; }

Result<graph::Graph<Count>> counting_graph() {
  const auto one = [](const Count&, const graph::Context&) { return graph::Outcome<Count>{.update = {1}}; };
  const auto until_done = [](const Count& count) {
    return graph::Route{.to = std::string(count.steps < kStepsInARun ? "count" : graph::kEnd)};
  };
  return graph::GraphBuilder<Count>("bench")
      .node("count", one)
      .path(graph::kStart, "count")
      .branch("count", until_done, {"count", graph::kEnd})
      .compile();
}

/// The commit that creates each run takes its time, and is not counted as a step.
Result<double> steps_a_second(const graph::Runner<Count>& runner, std::size_t at_once) {
  std::atomic<int> steps = 0;
  const auto began = std::chrono::steady_clock::now();
  const Deadline until = Deadline::after(kDuration);
  const auto run_many = [&]() -> Result<void> {
    while (!until.passed()) {
      const auto run = VOUCH_TRY(runner.start({.id = new_id("run")}));
      if (run.interruption) return std::unexpected(*run.interruption);
      steps += run.state.steps;
    }
    return {};
  };
  std::vector<Result<void>> outcomes(at_once);
  {
    std::vector<std::jthread> threads;
    threads.reserve(at_once);
    for (auto& outcome : outcomes) threads.emplace_back([&] { outcome = run_many(); });
  }
  for (const auto& outcome : outcomes) VOUCH_TRY(outcome);
  return steps / std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

Result<void> measure(const std::string& place) {
  const auto database =
      VOUCH_TRY(place.contains("://") ? store::open_postgres(place) : store::open_sqlite(place + "/graph_steps.db"));
  VOUCH_TRY(store::migrate(*database, std::array{jobs::schema(), graph::schema()}));
  jobs::Queue queue(*database);
  const auto graph = VOUCH_TRY(counting_graph());
  const graph::Runner runner(graph, queue);
  for (const std::size_t at_once : {1, 64}) {
    const double rate = VOUCH_TRY(steps_a_second(runner, at_once));
    std::printf("%2zu at once: %.0f steps a second\n", at_once, rate);
  }
  return {};
}

}  // namespace
}  // namespace vouch

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): ending with the exception is right here.
  if (argc != 2) {
    std::fputs("usage: graph_steps FOLDER | postgresql://…\n", stderr);
    return 2;
  }
  const auto measured = vouch::measure(argv[1]);
  if (!measured) std::fprintf(stderr, "%s\n", measured.error().message.c_str());
  return measured ? 0 : 1;
}
