#include <algorithm>

#include "answering/agent/best_sentences.hpp"
#include "answering/agent/quoting.hpp"
#include "answering/agent/second_hop.hpp"
#include "answering/agent/steps/steps.hpp"
#include "answering/agent/table_lookup.hpp"
#include "answering/agent/untried.hpp"
#include "answering/agent/weighed_words.hpp"
#include "base/text/script.hpp"
#include "base/text/sentences.hpp"
#include "judgement/gate/confidence.hpp"
#include "knowledge/library/reading.hpp"
#include "knowledge/search/standing.hpp"

namespace vouch::agent::steps {
namespace {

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
  return best_sentences(searcher, question, words, leader.passage, deadline);
}

/// The evidence that could give another answer. A copy or a translation of the leader could not, nor its own section,
/// unless that is a table whose rows cannot be told apart by the question's words.
std::vector<library::Evidence> rivals_of(std::span<const search::Found> evidence, std::string_view question,
                                         std::string_view sentence) {
  const library::Passage& leader = evidence.front().passage;
  const text::Language language = text::language_of(question);
  const bool same_language = text::language_of(leader.text) == language;
  std::vector<library::Evidence> rivals;
  for (const auto& [found, other] : evidence.subspan(1)) {
    const bool same_section =
        library::in_one_section(other, leader) && (same_language || !text::is_table_row(other.text));
    const bool may_be_translation = same_language && text::language_of(other.text) != language;
    if (!same_section && !may_be_translation && !found.linked && !other.text.contains(sentence))
      rivals.push_back(found);
  }
  return rivals;
}

std::string objection_to(search::Doubt doubt) {
  switch (doubt) {
    case search::Doubt::kDraft:
      return "the best passage is from a draft";
    case search::Doubt::kPerhapsSuperseded:
      return "the best passage is from a document that seems to have a newer version";
    case search::Doubt::kNotYet:
      return "the best passage announces a rule for a later date";
    case search::Doubt::kNone:
      break;
  }
  return "";
}

/// Judges one round's evidence, whose first passage is in good standing.
class Judge {
 public:
  Judge(const search::Searcher& searcher, store::Reader& database, const State& state,
        std::vector<search::Found> evidence, Deadline deadline)
      : searcher_(searcher), database_(database), state_(state), evidence_(std::move(evidence)), deadline_(deadline) {}

  Result<State::Update> judge(Verdict verdict) {
    words_ = VOUCH_TRY(weighed_words(searcher_, question_, state_.filter()));
    const text::TermSet focus = text::terms_of(state_.understanding.standalone.focus);
    for (gate::Word& word : words_) word.focus = word.share_in(focus) >= 1;
    const BestSentences best = VOUCH_TRY(sentences_for(searcher_, state_, words_, evidence_.front(), deadline_));
    const Quote& first = best.quotes.front();
    tokens_ += best.tokens;
    const auto is_not_yet = [&](const Quote& quote) {
      return search::is_not_yet(words_at(quote), question_, state_.question.as_of);
    };
    if (std::ranges::all_of(best.quotes, is_not_yet)) {
      verdict.objection = objection_to(search::Doubt::kNotYet);
      return State::Update{.verdict = std::move(verdict), .encoder_tokens = tokens_};
    }
    verdict.answering = best.quotes;
    verdict.sentence_logit = best.logit;
    const TableLookup lookup = look_up(evidence_, question_, words_);
    const gate::RowFit row = lookup.fit;
    verdict.whole_table = row == gate::RowFit::kWholeTable;
    for (const search::Found* namesake : lookup.namesakes)
      verdict.answering.push_back(sentence_with(words_, namesake->passage));
    std::erase_if(evidence_, [&](const search::Found& other) {
      return other.passage.id != first.passage &&
             std::ranges::contains(verdict.answering, other.passage.id, &Quote::passage);
    });
    const search::Found* hop = row == gate::RowFit::kNotARow ? second_hop(evidence_, words_) : nullptr;
    if (hop != nullptr) verdict.answering.push_back(sentence_with(words_, hop->passage));
    verdict.signals = VOUCH_TRY(signals_of(verdict, row, hop));
    verdict.confidence = gate::confidence(verdict.signals);
    const bool has_lead = hop == nullptr && !second_query(question_, leader(), words_at(first)).empty();
    verdict.untried = untried_search(state_, has_lead ? std::optional(first) : std::nullopt);
    return State::Update{.verdict = std::move(verdict), .encoder_tokens = tokens_};
  }

 private:
  const library::Passage& leader() const { return evidence_.front().passage; }

  std::string_view words_at(const Quote& quote) const {
    return std::string_view(leader().text)
        .substr(quote.span.start - leader().placement.span.start, quote.span.end - quote.span.start);
  }

  Result<gate::Signals> signals_of(const Verdict& verdict, gate::RowFit row, const search::Found* hop) {
    const access::Rights rights = state_.question.asker.rights();
    const auto clauses = VOUCH_TRY(whole_clauses(database_, verdict, question_, rights));
    std::string quotation;
    for (const Citation& citation : VOUCH_TRY(cite(database_, clauses, rights))) quotation += citation.quote + "\n";
    const std::string headings = library::in_context(leader().title, leader().placement.headings, "");
    const std::string point = gate::phrase(gate::beyond_subject(words_, headings));
    const search::Likeness likeness = VOUCH_TRY(searcher_.likeness(quotation, {question_, point}, deadline_));
    tokens_ += likeness.tokens;
    const Quote& first = verdict.answering.front();
    const bool is_first_passage = first.passage == library::first_passage_of(library::revision_of(first.passage));
    const bool goes_on = VOUCH_TRY(library::read_passage(database_, first.passage + 1, rights)).has_value();
    return gate::measure({.question = question_,
                          .words = words_,
                          .leader = evidence_.front().evidence,
                          .rivals = rivals_of(evidence_, question_, words_at(first)),
                          .row = row,
                          .headings = headings,
                          .passage = leader().text,
                          .sentence = words_at(first),
                          .sentence_logit = static_cast<float>(verdict.sentence_logit),
                          .opens_document = is_first_passage && goes_on && row == gate::RowFit::kNotARow &&
                                            first.span.start == leader().placement.span.start,
                          .quotation = quotation,
                          .question_likeness = likeness.cosines[0],
                          .point_likeness = likeness.cosines[1],
                          .second_hop = hop != nullptr ? library::in_context(hop->passage) : ""});
  }

  const search::Searcher& searcher_;
  store::Reader& database_;
  const State& state_;
  const std::string& question_ = state_.rounds.back().search.question;
  std::vector<search::Found> evidence_;
  Deadline deadline_;
  std::vector<gate::Word> words_;
  std::size_t tokens_ = 0;
};

Result<State::Update> judge(const Parts& parts, const State& state, Deadline deadline) {
  const auto& found = state.rounds.back().retrieval.evidence;
  const search::Searcher& searcher = *VOUCH_TRY(parts.searcher());
  Verdict verdict{.calibrated_on = std::string(gate::calibration_for(searcher.encoders()))};
  auto evidence = VOUCH_TRY(search::with_passages(parts.queue.database(), found, state.question.asker.rights()));
  if (evidence.empty() || evidence.front().evidence != found.front()) return State::Update{.verdict = verdict};
  const auto doubt_about = [&](const search::Found& one) {
    return search::doubt_about(one.passage, state.rounds.back().search.question, state.question.as_of);
  };
  verdict.objection = objection_to(doubt_about(evidence.front()));
  if (!verdict.objection.empty()) return State::Update{.verdict = verdict};
  const bool leader_is_elsewhere = found.front().elsewhere;
  std::erase_if(evidence, [&](const search::Found& one) {
    return one.evidence.elsewhere != leader_is_elsewhere || doubt_about(one) != search::Doubt::kNone;
  });
  return Judge(searcher, parts.queue.database(), state, std::move(evidence), deadline).judge(std::move(verdict));
}

}  // namespace

Result<Outcome> evaluate(const Parts& parts, const State& state, const graph::Context& context) {
  if (state.failure) return Outcome{};
  auto update = judge(parts, state, context.deadline);
  return update ? Outcome{.update = *std::move(update)} : search_failed(state, update.error());
}

}  // namespace vouch::agent::steps
