#include <algorithm>

#include "answering/agent/quoting.hpp"
#include "answering/agent/steps/steps.hpp"
#include "base/core/hash.hpp"

namespace vouch::agent::steps {
namespace {

CheckResult result_of(bool holds) { return holds ? CheckResult::kPassed : CheckResult::kFailed; }

/// A passage that has gone fails the check; any other error fails the step.
Result<bool> false_if_gone(const Result<bool>& holds) {
  return !holds && holds.error().code == ErrorCode::kNotFound ? false : holds;
}

Result<bool> is_in_force(const Parts& parts, const State& state) {
  std::vector<library::PassageId> passages;
  for (const Quote& quote : state.draft->quotes) passages.push_back(quote.passage);
  if (passages.empty()) return false;
  return VOUCH_TRY(parts.searcher())->would_find(passages, state.filter());
}

Result<bool> matches_its_span(store::Reader& database, const State& state) {
  const auto citations = VOUCH_TRY(cite(database, state.draft->quotes, state.question.asker.rights()));
  return sha256(answer_text(citations)) == state.draft->hash;
}

/// Looks further than composing may, so a list or an exception that lies beyond its reach is noticed.
Result<bool> is_complete(store::Reader& database, const State& state) {
  const Round& round = *state.best_round();
  return VOUCH_TRY(whole_clauses(database, *round.verdict, round.search.question, state.question.asker.rights(),
                                 2 * kQuotationReach)) == state.draft->quotes;
}

}  // namespace

Result<Outcome> verify(const Parts& parts, const State& state, const graph::Context& /*context*/) {
  std::vector<Check> checks{{"in_force"}, {"quotation"}, {"complete"}};
  const bool in_force = VOUCH_TRY(is_in_force(parts, state));
  checks[0].result = result_of(in_force);
  if (!in_force) {
    if (state.outdated_rounds > 0) return Outcome{.update = {.checks = checks}};
    const Search again{.question = state.understanding.standalone.question, .why = "again, since the library changed"};
    return Outcome{.update = {.search = again, .outdated = true, .checks = checks}};
  }
  checks[1].result = result_of(VOUCH_TRY(false_if_gone(matches_its_span(parts.queue.database(), state))));
  checks[2].result = result_of(VOUCH_TRY(false_if_gone(is_complete(parts.queue.database(), state))));
  return Outcome{.update = {.checks = checks}};
}

}  // namespace vouch::agent::steps
