#include <algorithm>

#include "answering/agent/follow_up.hpp"
#include "answering/agent/intent.hpp"
#include "answering/agent/steps/steps.hpp"
#include "base/text/words.hpp"

namespace vouch::agent::steps {
namespace {

/// The title of the document that a question is most likely about. Without it a follow-up only carries more words.
std::string topic_of(const Parts& parts, const State& state, std::string_view question) {
  const auto best = parts.searcher().and_then(
      [&](const search::Searcher* searcher) { return searcher->best_by_keywords(question, state.filter()); });
  return best && *best ? (*best)->title : "";
}

std::string follow(const Parts& parts, const State& state, std::string_view question, const std::string& previous) {
  if (previous.empty() || dependence_of(question) == Dependence::kNone) return std::string(question);
  const std::string whole = stand_alone(question, previous, topic_of(parts, state, previous));
  return std::string(text::last_characters(whole, search::kMaxQuestionCharacters));
}

}  // namespace

Result<Outcome> understand(const Parts& parts, const State& state, const graph::Context& /*context*/) {
  const std::string& question = state.question.text;
  Understanding understood{.intent = intent_of(question), .standalone = question};
  if (understood.intent != Intent::kQuestion) return Outcome{.update = {.understanding = understood}};

  for (const std::string& earlier : state.question.earlier) {
    if (intent_of(earlier) == Intent::kQuestion) understood.context = follow(parts, state, earlier, understood.context);
  }
  if (!text::words(question).empty()) understood.standalone = follow(parts, state, question, understood.context);
  understood.may_be_new_subject = understood.standalone != question && dependence_of(question) == Dependence::kPerhaps;
  if (text::key_terms(understood.standalone).empty()) {
    understood.intent = Intent::kTooVague;
    return Outcome{.update = {.understanding = understood}};
  }
  return Outcome{.update = {.understanding = understood, .search = Search{.question = understood.standalone}}};
}

}  // namespace vouch::agent::steps
