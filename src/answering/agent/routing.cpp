#include "answering/agent/routing.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace vouch::agent {
namespace {

/// With more digits where two would round it across the threshold.
std::string shown(double confidence, double threshold) {
  const bool misleads = (std::round(confidence * 100) / 100 >= threshold) != (confidence >= threshold);
  return misleads ? std::format("{:.4f}", std::floor(confidence * 1e4) / 1e4) : std::format("{:.2f}", confidence);
}

const Check* first_failed(const State& state) {
  const auto failed = std::ranges::find(state.checks, CheckResult::kFailed, &Check::result);
  return failed == state.checks.end() ? nullptr : &*failed;
}

}  // namespace

graph::Route after_understanding(const State& state) {
  if (state.failure) return {"fall_back", *state.failure};
  switch (state.understanding.intent) {
    case Intent::kSmallTalk:
      return {"respond", "it is small talk, not a question"};
    case Intent::kTooVague:
      return {"respond", "the question does not say what it is about"};
    case Intent::kWantsPerson:
      return {"escalate", "a person was asked for"};
    case Intent::kQuestion:
      break;
  }
  const bool follows_up = state.understanding.standalone.question != state.question.text;
  return {"retrieve", follows_up ? "it follows up an earlier question" : "it is a question that stands alone"};
}

graph::Route after_evaluating(const State& state, bool time_is_up) {
  if (state.failure) return {"fall_back", *state.failure};
  if (time_is_up) return {"fall_back", "time ran out"};
  if (state.best_round() == nullptr) return {"escalate", "no passage was found"};
  if (const auto& verdict = state.best_round()->verdict; verdict && !verdict->objection.empty())
    return {"escalate", verdict->objection};

  const policy::GateRules& rules = state.policy.gate;
  const double confidence = state.confidence();
  if (confidence >= rules.answer_at) {
    return {"compose",
            std::format("confidence {} is at least {}", shown(confidence, rules.answer_at), rules.answer_at)};
  }
  const std::string too_low =
      std::format("confidence {} is below {}", shown(confidence, rules.answer_at), rules.answer_at);
  const auto& untried = state.rounds.back().verdict->untried;
  if (!untried) return {"escalate", too_low + ", and there is nothing new to search for"};
  const auto rewrites = static_cast<int>(state.rounds.size() - state.outdated_rounds) - 1;
  const int allowed = confidence >= rules.retry_at ? rules.max_rewrites : std::min(1, rules.max_rewrites);
  if (rewrites < allowed) return {"rewrite", std::format("{}, so it tries {}", too_low, untried->why)};
  return {"escalate", std::format("{} after {} {}", too_low, rewrites, rewrites == 1 ? "rewrite" : "rewrites")};
}

graph::Route after_verifying(const State& state) {
  const Check* failed = first_failed(state);
  if (failed == nullptr) return {"respond", "every check passed"};
  if (!state.rounds.back().verdict) return {"retrieve", "the library changed during the run"};
  return {"escalate", std::format("the quotation failed the check \"{}\"", failed->name)};
}

std::string decisive_reason(const State& state) {
  if (state.escalation) return state.escalation->reason;
  if (state.understanding.intent != Intent::kQuestion) return after_understanding(state).reason;
  if (state.status == Status::kDegraded) return after_evaluating(state, true).reason;
  if (state.rounds.empty() || !state.rounds.back().verdict) return "it has not been decided yet";
  return first_failed(state) != nullptr ? after_verifying(state).reason : after_evaluating(state, false).reason;
}

}  // namespace vouch::agent
