#include "answering/agent/state.hpp"

#include <ranges>

namespace vouch::agent {
namespace {

double confidence_of(const Round& round) { return round.verdict ? round.verdict->confidence : 0; }

template <typename Field, typename T>
void replace(Field& field, std::optional<T>& change) {
  if (change) field = *std::move(change);
}

}  // namespace

const Round* State::best_round() const {
  const Round* best = nullptr;
  for (const Round& round : rounds | std::views::drop(outdated_rounds)) {
    if (round.retrieval.evidence.empty()) continue;
    if (best == nullptr || confidence_of(round) >= confidence_of(*best)) best = &round;
  }
  return best;
}

double State::confidence() const { return best_round() != nullptr ? confidence_of(*best_round()) : 0; }

library::Filter State::filter() const {
  return {.rights = question.asker.rights(),
          .as_of = question.as_of,
          .sources = question.sources,
          .jurisdictions = question.jurisdictions};
}

void reduce(State& state, State::Update update) {
  if (update.outdated) state.outdated_rounds = state.rounds.size();
  if (update.search) state.rounds.push_back({.search = *std::move(update.search)});
  if (update.retrieval) state.rounds.back().retrieval = *std::move(update.retrieval);
  if (update.verdict) state.rounds.back().verdict = std::move(update.verdict);
  state.encoder_tokens += update.encoder_tokens;
  replace(state.understanding, update.understanding);
  replace(state.failure, update.failure);
  replace(state.draft, update.draft);
  replace(state.checks, update.checks);
  replace(state.escalation, update.escalation);
  replace(state.reply, update.reply);
  replace(state.status, update.status);
}

}  // namespace vouch::agent
