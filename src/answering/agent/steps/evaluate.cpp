#include <algorithm>
#include <ranges>

#include "answering/agent/best_sentences.hpp"
#include "answering/agent/quoting.hpp"
#include "answering/agent/second_hop.hpp"
#include "answering/agent/steps/steps.hpp"
#include "answering/agent/untried.hpp"
#include "judgement/gate/confidence.hpp"

namespace vouch::agent::steps {
namespace {

Result<std::vector<gate::Word>> weighed_words(const search::Searcher& searcher, std::string_view question,
                                              const library::Filter& filter) {
  std::vector<gate::Word> words = gate::content_words(question);
  const auto terms =
      words | std::views::transform(&gate::Word::terms) | std::views::join | std::ranges::to<std::vector>();
  const search::Rarities rarities = VOUCH_TRY(searcher.rarities(terms, filter));
  for (gate::Word& word : words) {
    word.rarity =
        std::ranges::max(word.terms | std::views::transform([&](const auto& term) { return rarities.at(term); }));
  }
  return words;
}

/// No pair is scored twice: an earlier round may have had the same question and leader.
Result<BestSentences> sentences_for(const search::Searcher& searcher, const State& state,
                                    std::span<const gate::Word> words, const search::Found& leader, Deadline deadline) {
  const std::string& question = state.rounds.back().search.question;
  for (const Round& round : state.rounds) {
    if (round.search.question != question || !round.verdict || round.verdict->answering.empty()) continue;
    BestSentences known{.quotes = round.verdict->answering, .logit = round.verdict->sentence_logit};
    if (known.quotes.front().passage != leader.passage.id) continue;
    std::erase_if(known.quotes, [&](const Quote& quote) { return quote.passage != leader.passage.id; });
    return known;
  }
  return best_sentences(searcher, question, words, leader, deadline);
}

/// The best evidence that would give another answer: not the leader's own section, nor a document that it names.
std::optional<library::Evidence> rival_of(std::span<const search::Found> evidence) {
  const library::Passage& leader = evidence.front().passage;
  for (const search::Found& other : evidence.subspan(1)) {
    const bool same_section = library::revision_of(other.passage.id) == library::revision_of(leader.id) &&
                              other.passage.placement.section == leader.placement.section;
    if (!same_section && !other.evidence.linked && other.passage.text != leader.text) return other.evidence;
  }
  return {};
}

Result<Outcome> judge(const Parts& parts, const State& state, Deadline deadline) {
  const Round& round = state.rounds.back();
  const std::string& question = round.search.question;
  const library::Filter filter = state.filter();
  store::Database& database = parts.queue.database();
  const search::Searcher& searcher = *VOUCH_TRY(parts.searcher());
  Verdict verdict{.calibrated_on = std::string(gate::calibration_for(searcher.encoders()))};
  const auto evidence = VOUCH_TRY(search::with_passages(database, round.retrieval.evidence, filter.rights));
  if (evidence.empty() || evidence.front().evidence != round.retrieval.evidence.front()) {
    return Outcome{.update = {.verdict = verdict}};
  }
  const search::Found& leader = evidence.front();
  const auto words = VOUCH_TRY(weighed_words(searcher, question, filter));
  const BestSentences best = VOUCH_TRY(sentences_for(searcher, state, words, leader, deadline));
  verdict.answering = best.quotes;
  verdict.sentence_logit = best.logit;
  const search::Found* hop = second_hop(evidence, words);
  if (hop != nullptr) verdict.answering.push_back(sentence_with(words, hop->passage));

  const auto clauses = VOUCH_TRY(whole_clauses(database, verdict.answering, question, filter.rights));
  std::string quotation;
  for (const Citation& citation : VOUCH_TRY(cite(database, clauses, filter.rights))) quotation += citation.quote + "\n";
  const library::Passage& passage = leader.passage;
  const text::Span span = best.quotes.front().span;
  const auto sentence =
      std::string_view(passage.text).substr(span.start - passage.placement.span.start, span.end - span.start);
  verdict.signals = gate::measure({.question = question,
                                   .words = words,
                                   .leader = leader.evidence,
                                   .rival = rival_of(evidence),
                                   .headings = library::in_context(passage.title, passage.placement.headings, ""),
                                   .passage = passage.text,
                                   .sentence = sentence,
                                   .sentence_logit = static_cast<float>(best.logit),
                                   .quotation = quotation,
                                   .second_hop = hop != nullptr ? library::in_context(hop->passage) : ""});
  verdict.confidence = gate::confidence(verdict.signals);
  const bool has_lead = hop == nullptr && !second_query(question, passage, sentence).empty();
  verdict.untried = untried_search(state, has_lead ? std::optional(best.quotes.front()) : std::nullopt);
  return Outcome{.update = {.verdict = std::move(verdict), .encoder_tokens = best.tokens}};
}

}  // namespace

Result<Outcome> evaluate(const Parts& parts, const State& state, const graph::Context& context) {
  if (state.failure) return Outcome{};
  auto outcome = judge(parts, state, context.deadline);
  return outcome ? *std::move(outcome) : search_failed(state, outcome.error());
}

}  // namespace vouch::agent::steps
