#include "knowledge/search/first_stage.hpp"

#include <algorithm>
#include <set>

#include "base/text/words.hpp"
#include "knowledge/index/titles.hpp"

namespace vouch::search {
namespace {

constexpr std::size_t kCandidatesByEachMeasure = 40;
constexpr std::size_t kForeignCandidates = 12;
constexpr std::size_t kLeadCandidates = 2;

// The weights were chosen on the calibration splits of the sets in docs/benchmarks.md.
constexpr float kSimilarityWeight = 1.3F;
constexpr float kNamedBonus = 0.3F;
constexpr float kContextWeight = 0.3F;
constexpr float kCharacterWeight = 0.8F;

// A passage in the other language shares no words with the query, so its keyword score is guessed from its vector: at
// most this much, falling this fast as it lies behind the nearest passage of all, or behind a convincing similarity.
constexpr float kForeignKeywords = 0.85F;
constexpr float kForeignFall = 2.0F;
constexpr float kConvincingSimilarity = 0.6F;

bool holds(std::span<const index::Hit> hits, library::PassageId passage) {
  return std::ranges::contains(hits, passage, &index::Hit::passage);
}

}  // namespace

std::vector<index::WeightedTerm> weigh_terms(std::string_view question, float weight) {
  std::vector<index::WeightedTerm> terms;
  for (text::KeyTerm& term : text::key_terms(question)) {
    terms.push_back({std::move(term.text), weight * (term.kind == text::TermKind::kCharacter ? kCharacterWeight : 1)});
  }
  return terms;
}

FirstStage::FirstStage(const index::View& view, const Query& query, std::span<const float> query_vector)
    : view_(view), query_(query), vector_(index::Quantised::from(query_vector)) {
  auto terms = weigh_terms(query.text);
  if (terms.empty()) {  // "To be or not to be" is all function words.
    for (const std::string& term : text::terms_of(query.text)) terms.push_back({term});
  }
  for (auto& term : weigh_terms(query.context, kContextWeight)) {
    if (!std::ranges::contains(terms, term.text, &index::WeightedTerm::text)) terms.push_back(std::move(term));
  }
  keyword_hits_ = view.match(terms);
  if (!std::ranges::is_sorted(keyword_hits_, {}, &index::Hit::passage))
    std::ranges::sort(keyword_hits_, {}, &index::Hit::passage);
  if (!keyword_hits_.empty()) best_keywords_ = std::ranges::max(keyword_hits_, {}, &index::Hit::score).score;

  const bool chinese = text::language_of(query.text) == text::Language::kChinese;
  near_ = view.nearest(vector_, text::language_of(query.text), std::max(kCandidatesByEachMeasure, query.top));
  foreign_ = view.nearest(vector_, chinese ? text::Language::kEnglish : text::Language::kChinese,
                          std::max(kForeignCandidates, query.top));
  for (const auto* hits : {&near_, &foreign_}) {
    if (!hits->empty()) best_similarity_ = std::max(best_similarity_, hits->front().score);
  }
  for (const std::string& title : index::possible_title_terms(query.text))
    named_.append_range(view.passages_with(title));
  std::ranges::sort(named_);
}

float FirstStage::keywords(library::PassageId passage) const {
  const auto hit = std::ranges::lower_bound(keyword_hits_, passage, {}, &index::Hit::passage);
  return hit != keyword_hits_.end() && hit->passage == passage ? hit->score / best_keywords_ : 0;
}

Candidate FirstStage::candidate(library::PassageId passage) const {
  library::Evidence evidence{.passage = passage, .keywords = keywords(passage)};
  // Until it has a vector, a passage is taken to be as near as its keywords suggest, so that new text can win.
  const float convincing = std::max(best_similarity_, kConvincingSimilarity);
  evidence.similarity = view_.similarity(vector_, passage).value_or(convincing * evidence.keywords);
  evidence.named = std::ranges::binary_search(named_, passage);
  const float guessed =
      holds(foreign_, passage) ? kForeignKeywords - kForeignFall * (convincing - evidence.similarity) : 0;
  return {.evidence = evidence,
          .prior = std::max(evidence.keywords, guessed) + kSimilarityWeight * evidence.similarity +
                   (evidence.named ? kNamedBonus : 0)};
}

std::vector<library::PassageId> FirstStage::named_in(std::string_view text) const {
  std::set<library::PassageId> best;
  for (const std::string& title : index::possible_title_terms(text)) {
    const auto passages = view_.passages_with(title);
    if (!passages.empty()) best.insert(std::ranges::max(passages, {}, [&](auto passage) { return keywords(passage); }));
  }
  return {best.begin(), best.end()};
}

std::vector<Candidate> FirstStage::candidates() const {
  std::set<library::PassageId> ids;
  const auto best_by_keywords = index::best_hits(keyword_hits_, std::max(kCandidatesByEachMeasure, query_.top));
  for (const auto* hits : {&best_by_keywords, &near_, &foreign_}) {
    for (const index::Hit& hit : *hits) ids.insert(hit.passage);
  }
  ids.insert_range(named_in(query_.text));
  std::set<library::PassageId> read_before;
  for (const library::Evidence& known : query_.known) {
    if (!view_.sees(known.passage)) continue;
    ids.insert(known.passage);
    if (known.logit) read_before.insert(known.passage);
  }
  auto leads = view_.match(weigh_terms(query_.lead));
  std::erase_if(leads, [&](const index::Hit& hit) { return read_before.contains(hit.passage); });
  leads = index::best_hits(leads, kLeadCandidates);
  for (const index::Hit& hit : leads) ids.insert(hit.passage);

  std::vector<Candidate> all;
  for (const library::PassageId passage : ids) {
    Candidate& one = all.emplace_back(candidate(passage));
    one.must_read = holds(leads, passage);
    const auto known = std::ranges::find(query_.known, passage, &library::Evidence::passage);
    if (known != query_.known.end()) one.evidence.logit = known->logit;
  }
  return all;
}

}  // namespace vouch::search
