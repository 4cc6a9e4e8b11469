#include <algorithm>

#include "answering/agent/quoting.hpp"
#include "answering/agent/second_hop.hpp"
#include "answering/agent/steps/steps.hpp"

namespace vouch::agent::steps {
namespace {

Result<Outcome> search(const Parts& parts, const State& state, Deadline deadline) {
  const Search& wanted = state.rounds.back().search;
  search::Query query{
      .text = wanted.question,
      .filter = state.filter(),
      .preferred_jurisdiction = state.question.jurisdictions.empty() ? state.question.asker.jurisdiction : "",
      .context = state.understanding.context,
      .token_budget = kTokenBudget - std::min(kTokenBudget, state.encoder_tokens)};
  for (const Round& round : state.rounds) {
    if (round.search.question != wanted.question || round.retrieval.evidence.empty()) continue;
    query.known = round.retrieval.evidence;
    query.known.append_range(round.retrieval.also_read);
  }
  if (wanted.follow) {
    const auto found = cite(parts.queue.database(), {&*wanted.follow, 1}, query.filter.rights);
    if (found) query.lead = second_query(wanted.question, found->front().passage, found->front().quote);
  }
  const search::Searcher* searcher = VOUCH_TRY(parts.searcher());
  const search::Findings findings = VOUCH_TRY(searcher->search(query, deadline));
  Retrieval retrieval{.also_read = findings.also_read, .vectors_pending = findings.vectors_pending};
  for (const search::Found& found : findings.results) retrieval.evidence.push_back(found.evidence);
  return Outcome{.update = {.retrieval = std::move(retrieval), .encoder_tokens = findings.tokens}};
}

}  // namespace

Result<Outcome> retrieve(const Parts& parts, const State& state, const graph::Context& context) {
  auto outcome = search(parts, state, context.deadline);
  return outcome ? *std::move(outcome) : search_failed(state, outcome.error());
}

}  // namespace vouch::agent::steps
