#include <algorithm>
#include <ranges>

#include "answering/agent/follow_up.hpp"
#include "answering/agent/intent.hpp"
#include "answering/agent/steps/steps.hpp"
#include "answering/agent/weighed_words.hpp"
#include "base/text/words.hpp"

namespace vouch::agent::steps {
namespace {

Result<Standalone> follow(const Parts& parts, const State& state, std::string_view question,
                          const std::string& previous) {
  if (previous.empty() || text::words(question).empty() || !may_follow_up(question))
    return Standalone{.question = std::string(question)};
  const search::Searcher& searcher = *VOUCH_TRY(parts.searcher());
  const auto about = VOUCH_TRY(searcher.best_by_keywords(previous, state.filter()));
  const auto words = VOUCH_TRY(weighed_words(searcher, previous, state.filter()));
  const auto rarity = [&](std::string_view word) {
    const text::TermSet terms = text::terms_of(word);
    float highest = 0;
    for (const gate::Word& one : words) {
      // A word that the library lacks is the asker's way of speaking, not one of its subjects.
      if (one.rarity < 1 && one.share_in(terms) >= 1) highest = std::max(highest, one.rarity);
    }
    return highest;
  };
  Standalone whole =
      stand_alone(question, {.question = previous, .topic = about ? about->title : "", .rarity = rarity});
  for (std::string* reading : {&whole.question, &whole.otherwise}) {
    *reading = std::string(text::first_characters(*reading, search::kMaxQuestionCharacters));
  }
  return whole;
}

Result<Outcome> read_question(const Parts& parts, const State& state) {
  Understanding understood{.intent = intent_of(state.question.text)};
  for (const std::string& earlier : state.question.earlier) {
    if (intent_of(earlier) != Intent::kQuestion) continue;
    // Without its subject an earlier turn is only weaker context, and a request for a person must still get through.
    const auto whole = follow(parts, state, text::trim(earlier), understood.context);
    understood.context = whole ? whole->question : earlier;
  }
  if (understood.intent != Intent::kQuestion) return Outcome{.update = {.understanding = understood}};
  understood.standalone = VOUCH_TRY(follow(parts, state, state.question.text, understood.context));
  if (text::key_terms(understood.standalone.question).empty()) {
    understood.intent = Intent::kTooVague;
    return Outcome{.update = {.understanding = understood}};
  }
  return Outcome{.update = {.understanding = understood, .search = Search{.question = understood.standalone.question}}};
}

}  // namespace

Result<Outcome> understand(const Parts& parts, const State& state, const graph::Context& /*context*/) {
  auto outcome = read_question(parts, state);
  return outcome ? *std::move(outcome) : search_failed(state, outcome.error());
}

}  // namespace vouch::agent::steps
