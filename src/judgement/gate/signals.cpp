#include "judgement/gate/signals.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "base/text/script.hpp"
#include "judgement/guards/asked_for.hpp"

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

/// Which of the question's words, names, numbers and negations the evidence has.
void measure_words(const Reading& reading, Signals& signals) {
  const auto words = reading.words;
  const auto sentence = terms_under(reading.headings, reading.sentence);
  const auto quotation = terms_under(reading.headings, reading.quotation);
  const auto evidence = terms_under(reading.headings, reading.passage, reading.second_hop);
  const auto lacks = [&](const Word& word) { return word.share_in(evidence) < 1; };
  const bool is_short = words.size() <= kShortQuestion;
  signals["words_found"] = coverage(words, evidence) - 1;
  signals["point_quoted"] = is_short ? coverage(beyond_subject(words, reading.headings), quotation) - 1 : 0;
  signals["names_missing"] = std::min<double>(
      2, static_cast<double>(std::ranges::count_if(words, [&](const Word& word) { return word.name && lacks(word); })));
  signals["negation_missing"] = is_short && has_negation(reading.question) && !has_negation(reading.sentence) ? 1 : 0;
  signals["opposite_found"] = has_opposite(words, sentence, evidence) ? 1 : 0;
  signals["focus_missing"] =
      std::ranges::any_of(words, [&](const Word& word) { return word.focus && word.share_in(quotation) < 0.5F; }) ? 1
                                                                                                                  : 0;
  // "Error 769", "7-year" and "Trader Plus" name other things than the error, the term and the Trader that were found.
  const auto is_variant = [&](const Word& first, const Word& second) {
    if (!second.follows_word || lacks(first) == lacks(second)) return false;
    return (first.name && second.name && lacks(second)) || (is_short && (lacks(first) ? first : second).number);
  };
  const auto is_other_year = [&](const Word& word) {
    return is_short && word.number && word.text.size() == 4 && word.text >= "1900" && word.text < "2100" && lacks(word);
  };
  signals["row_missing"] = reading.row == RowFit::kLacksWhatIsAsked ? 1 : 0;
  signals["variant_missing"] = std::ranges::any_of(words, is_other_year) ||
                                       std::ranges::contains(words | std::views::pairwise_transform(is_variant), true)
                                   ? 1
                                   : 0;
}

}  // namespace

Signals measure(const Reading& reading) {
  const text::Language language = text::language_of(reading.question);
  const bool same_language = language == text::language_of(reading.passage);
  const double logit = scaled(reading.leader.logit.value_or(0));
  const double length = std::log(std::clamp(static_cast<double>(reading.words.size()), 2.0, 30.0) / 5);
  const auto evidence = terms_under(reading.headings, reading.passage, reading.second_hop);
  Signals signals{
      {"passage_logit", logit},
      {"passage_logit_by_length", logit * length},
      {"sentence_logit", scaled(reading.sentence_logit)},
      {"sentence_beats_passage", std::max(0.0, scaled(reading.sentence_logit) - logit)},
      {"passage_likeness", reading.leader.similarity - 0.5},
      {"quotation_likeness", reading.question_likeness - 0.5},
      {"point_likeness", reading.point_likeness - 0.4},
      {"question_length", length},
      {"title_named", reading.leader.named ? 1 : 0},
      {"row_named", reading.row == RowFit::kNamed ? 1 : 0},
      {"second_hop", reading.second_hop.empty() ? 0 : 1},
      {"chinese", same_language && language == text::Language::kChinese ? 1 : 0},
      {"other_language", same_language ? 0 : 1},
      {"other_language_logit", same_language ? 0 : logit},
      {"yes_or_no", guards::asked_for(reading.question) == guards::AskedFor::kYesOrNo ? 1 : 0},
      {"figure_missing", guards::states(guards::asked_for(reading.question), reading.quotation) ? 0 : 1},
      {"code_missing",
       std::ranges::any_of(reading.words, [&](const Word& word) { return word.code && word.share_in(evidence) < 1; })
           ? 1
           : 0},
  };
  // An opening sentence names the subject, which draws the reranker to it whatever else was asked.
  const auto point = beyond_subject(reading.words, reading.headings);
  signals["only_introduces"] = reading.opens_document ? 1 - coverage(point, text::terms_of(reading.quotation)) : 0;
  measure_lead(reading, same_language, signals);
  // A passage in the other language cannot have the question's words, so their absence is not held against it.
  if (same_language) measure_words(reading, signals);
  return signals;
}

}  // namespace vouch::gate
