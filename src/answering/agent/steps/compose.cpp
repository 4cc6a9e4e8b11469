#include "answering/agent/quoting.hpp"
#include "answering/agent/steps/steps.hpp"
#include "base/core/hash.hpp"

namespace vouch::agent::steps {
namespace {

Result<Draft> draft_from(store::Reader& database, const Round& round, const access::Rights& rights) {
  auto quotes = VOUCH_TRY(whole_clauses(database, *round.verdict, round.search.question, rights));
  const std::string text = answer_text(VOUCH_TRY(cite(database, quotes, rights)));
  return Draft{.quotes = std::move(quotes), .hash = sha256(text)};
}

}  // namespace

Result<Outcome> compose(const Parts& parts, const State& state, const graph::Context& /*context*/) {
  const auto draft = draft_from(parts.queue.database(), *state.best_round(), state.question.asker.rights());
  if (!draft && draft.error().code != ErrorCode::kNotFound) return std::unexpected(draft.error());
  // A passage that has gone leaves an empty draft, which fails verification.
  return Outcome{.update = {.draft = draft.value_or(Draft{})}};
}

}  // namespace vouch::agent::steps
