#include "answering/agent/table_lookup.hpp"

#include <algorithm>

#include "base/text/pattern.hpp"
#include "base/text/sentences.hpp"

namespace vouch::agent {
namespace {

constexpr std::size_t kMostNamesakes = 2;
constexpr float kCloseInRank = 3;
constexpr float kMost = 0.7F;
constexpr float kNearlyAll = 0.85F;

}  // namespace

TableLookup look_up(std::span<const search::Found> evidence, std::vector<gate::Word> words) {
  const search::Found& leader = evidence.front();
  if (!text::is_table_row(leader.passage.text)) return {};
  // A column may call a price or a time by another name. Whether the row states one is checked apart.
  static const text::Pattern kFigure(
      "^(?:costs?|prices?|fees?|charges?|pay|long|takes?|钱|多少钱|费用|价格|价钱|收费|时间)$");
  if (std::ranges::any_of(words, [](const gate::Word& word) { return !kFigure.found_in(word.text); })) {
    std::erase_if(words, [](const gate::Word& word) { return kFigure.found_in(word.text); });
  }
  const auto covered = [&](const search::Found& found) {
    return gate::coverage(words, text::terms_of(library::in_context(found.passage)));
  };
  const float leaders = covered(leader);
  if (leader.evidence.row_named && leaders < kMost) return {.fit = gate::RowFit::kLacksWhatIsAsked};
  TableLookup lookup{.fit = leader.evidence.row_named ? gate::RowFit::kNamed : gate::RowFit::kLikeliest};
  for (const search::Found& other : evidence.subspan(1)) {
    if (!text::is_table_row(other.passage.text) || covered(other) < leaders) continue;
    if (!leader.evidence.row_named) {
      if (library::in_one_section(leader.passage, other.passage))
        lookup.fit = leaders >= kNearlyAll ? gate::RowFit::kWholeTable : gate::RowFit::kLacksWhatIsAsked;
    } else if (other.evidence.row_named && other.evidence.rank > leader.evidence.rank - kCloseInRank) {
      lookup.namesakes.push_back(&other);
    }
  }
  if (lookup.namesakes.size() > kMostNamesakes) return {.fit = gate::RowFit::kLacksWhatIsAsked};
  return lookup;
}

}  // namespace vouch::agent
