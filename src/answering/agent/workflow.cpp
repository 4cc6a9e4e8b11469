#include "answering/agent/workflow.hpp"

#include <format>
#include <stdexcept>

#include "answering/agent/routing.hpp"
#include "answering/agent/steps/steps.hpp"
#include "base/observe/log.hpp"

namespace vouch::agent {
namespace {

using Aside = graph::Aside<State::Update>;

/// A run that cannot go on becomes a ticket, so that its asker still gets a reply.
Aside set_aside(const Assistant::Parts& parts, const State& state, const graph::Fault& fault) {
  log::error(std::format("{} is set aside at {}: {}", fault.run_id, fault.node, fault.error.message));
  if (state.escalation) return {};
  const std::string_view cause = fault.cause == graph::Fault::Cause::kCrashes     ? "kept crashing"
                                 : fault.cause == graph::Fault::Cause::kStepLimit ? "took too many steps"
                                                                                  : "failed";
  return {.outcome = steps::escalate_for(parts, state,
                                         std::format("the run {} at \"{}\", and was set aside", cause, fault.node)),
          .pause_at = "escalate"};
}

}  // namespace

graph::Graph<State> workflow(const Assistant::Parts* parts) {
  // Each step announces itself, for clients that follow the run.
  const auto step = [parts](std::string name, auto work) {
    return [parts, name = std::move(name), work](const State& state, const graph::Context& context) {
      auto outcome = work(*parts, state, context);
      if (outcome) outcome->events.push_back({name, std::format(R"({{"step":"{}"}})", name)});
      return outcome;
    };
  };
  graph::GraphBuilder<State> builder("answer");
  for (const auto& [name, work] : {std::pair{"understand", &steps::understand},
                                   {"retrieve", &steps::retrieve},
                                   {"evaluate", &steps::evaluate},
                                   {"rewrite", &steps::rewrite},
                                   {"compose", &steps::compose},
                                   {"verify", &steps::verify},
                                   {"escalate", &steps::escalate},
                                   {"fall_back", &steps::fall_back},
                                   {"respond", &steps::respond}}) {
    builder.node(name, step(name, work), {.attempts = 3});
  }
  auto compiled =
      builder.path(graph::kStart, "understand")
          .branch("understand", after_understanding, {"retrieve", "respond", "escalate", "fall_back"})
          .path("retrieve", "evaluate")
          .branch("evaluate",
                  [](const State& state, Deadline deadline) { return after_evaluating(state, deadline.passed()); },
                  {"compose", "rewrite", "escalate", "fall_back"})
          .path("rewrite", "retrieve")
          .path("compose", "verify")
          .branch("verify", after_verifying, {"respond", "retrieve", "escalate"})
          .path("escalate", "respond")
          .path("fall_back", "respond", graph::kEnd)
          .set_aside([parts](const State& state, const graph::Fault& fault) { return set_aside(*parts, state, fault); })
          .compile();
  if (!compiled) throw std::logic_error(compiled.error().message);
  return *std::move(compiled);
}

std::string draw_workflow() { return workflow(nullptr).mermaid(); }

}  // namespace vouch::agent
