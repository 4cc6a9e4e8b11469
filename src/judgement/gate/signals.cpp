#include "judgement/gate/signals.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "base/text/script.hpp"
#include "judgement/guards/asked_for.hpp"
#include "judgement/guards/cues.hpp"

namespace vouch::gate {
namespace {

/// A longer question is a story, most of whose words no answer will have.
constexpr std::size_t kShortQuestion = 9;

/// What stands in for the rivals that a small library does not have, so that being alone is not a lead.
constexpr library::Evidence kNobody{.keywords = 0.5F, .similarity = 0.3F, .rank = -9};

/// In fours, and limited, since the reranker's extremes say no more than its near-extremes.
double scaled(float logit) { return std::clamp(logit, -8.0F, 8.0F) / 4; }

double lead(float rank, float other) {
  return std::log1p(std::clamp(rank - std::max(other, kNobody.rank), 0.0F, 16.0F));
}

text::TermSet terms_under(std::string_view headings, std::string_view text, std::string_view more = "") {
  return text::terms_of(std::format("{}\n{}\n{}", headings, text, more));
}

/// How far the leader stands out. These mean the same in any language and library, which raw scores do not.
void measure_lead(const Reading& reading, bool same_language, Signals& signals) {
  const library::Evidence& leader = reading.leader;
  const auto rival = [&](std::size_t index) { return index < reading.rivals.size() ? reading.rivals[index] : kNobody; };
  constexpr std::size_t kFirstOfField = 2;
  constexpr std::size_t kField = 6;
  double field_keywords = 0;
  double field_likeness = 0;
  for (std::size_t i = kFirstOfField; i < kFirstOfField + kField; ++i) {
    field_keywords += rival(i).keywords / kField;
    field_likeness += rival(i).similarity / kField;
  }
  signals["lead_over_rival"] = lead(leader.rank, rival(0).rank);
  signals["likeness_lead_over_field"] = same_language ? 0 : leader.similarity - field_likeness;
  signals["keyword_lead_over_rival"] = same_language ? leader.keywords - rival(0).keywords : 0;
  signals["keyword_lead_over_field"] = same_language ? leader.keywords - field_keywords : 0;
}

double flag(bool holds) { return holds ? 1 : 0; }

/// "Error 769", "7-year", "in 2030" and "Trader Plus" name other things than the error, the term, the year and the
/// Trader that were found.
bool names_a_variant(std::span<const Word> words, const text::TermSet& evidence) {
  const bool is_short = words.size() <= kShortQuestion;
  const auto lacks = [&](const Word& word) { return word.share_in(evidence) < 1; };
  const auto is_other_year = [&](const Word& word) {
    return is_short && word.number && word.text.size() == 4 && word.text >= "1900" && word.text < "2100" && lacks(word);
  };
  const auto is_variant = [&](const Word& first, const Word& second) {
    if (!second.follows_word || lacks(first) == lacks(second)) return false;
    return (first.name && second.name && lacks(second)) || (is_short && (lacks(first) ? first : second).number);
  };
  return std::ranges::any_of(words, is_other_year) ||
         std::ranges::contains(words | std::views::pairwise_transform(is_variant), true);
}

/// Which of the question's words, names, numbers and negations the evidence has.
void measure_words(const Reading& reading, const text::TermSet& evidence, Signals& signals) {
  const auto words = reading.words;
  const auto quotation = terms_under(reading.headings, reading.quotation);
  const auto is_missing_name = [&](const Word& word) { return word.name && word.share_in(evidence) < 0.5F; };
  const auto point = beyond_subject(words, reading.headings);
  const bool is_short = words.size() <= kShortQuestion;
  signals["words_found"] = coverage(words, evidence) - 1;
  signals["point_quoted"] = is_short ? coverage(point, quotation) - 1 : 0;
  signals["names_missing"] = std::min(2.0, static_cast<double>(std::ranges::count_if(words, is_missing_name)));
  signals["negation_missing"] =
      flag(is_short && guards::has_negation(reading.question) && !guards::has_negation(reading.sentence));
  signals["opposite_found"] = flag(has_opposite(words, terms_under(reading.headings, reading.sentence), evidence));
  signals["focus_missing"] =
      flag(std::ranges::any_of(words, [&](const Word& word) { return word.focus && word.share_in(quotation) < 0.5F; }));
  signals["variant_missing"] = flag(names_a_variant(words, evidence));
}

}  // namespace

Signals measure(const Reading& reading) {
  const text::Language language = text::language_of(reading.question);
  const bool same_language = language == text::language_of(reading.passage);
  const double logit = scaled(reading.leader.logit.value_or(0));
  const double length = std::log(std::clamp(static_cast<double>(reading.words.size()), 2.0, 30.0) / 5);
  const auto evidence = terms_under(reading.headings, reading.passage, reading.second_hop);
  const guards::AskedFor asked = guards::asked_for(reading.question);
  const auto is_missing_code = [&](const Word& word) { return word.code && word.share_in(evidence) < 1; };
  Signals signals{
      {"passage_logit", logit},
      {"passage_logit_by_length", logit * length},
      {"sentence_logit", scaled(reading.sentence_logit)},
      {"sentence_beats_passage", std::max(0.0, scaled(reading.sentence_logit) - logit)},
      {"passage_likeness", reading.leader.similarity - 0.5},
      {"quotation_likeness", reading.question_likeness - 0.5},
      {"point_likeness", reading.point_likeness - 0.4},
      {"question_length", length},
      {"title_named", flag(reading.leader.named)},
      {"row_named", flag(reading.row == RowFit::kNamed)},
      {"row_missing", flag(reading.row == RowFit::kLacksWhatIsAsked)},
      {"second_hop", flag(!reading.second_hop.empty())},
      {"chinese", flag(same_language && language == text::Language::kChinese)},
      {"other_language", flag(!same_language)},
      {"other_language_logit", same_language ? 0 : logit},
      {"yes_or_no", flag(asked == guards::AskedFor::kYesOrNo)},
      {"figure_missing", flag(!guards::states(asked, reading.quotation))},
      {"code_missing", flag(std::ranges::any_of(reading.words, is_missing_code))},
  };
  // An opening sentence names the subject, which draws the reranker to it whatever else was asked.
  const auto point = beyond_subject(reading.words, reading.headings);
  signals["only_introduces"] = reading.opens_document ? 1 - coverage(point, text::terms_of(reading.quotation)) : 0;
  measure_lead(reading, same_language, signals);
  // A passage in the other language cannot have the question's words, so their absence is not held against it.
  if (same_language) measure_words(reading, evidence, signals);
  return signals;
}

}  // namespace vouch::gate
