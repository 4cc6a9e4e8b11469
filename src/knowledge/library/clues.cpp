#include "knowledge/library/clues.hpp"

#include <algorithm>

namespace vouch::library {
namespace {

constexpr std::int64_t kFirstVersion = 1'000'000;

std::int64_t year_of(const Clue& clue, const Relative& document) {
  if (clue.edition.year != 0 || !clue.standing || !document.valid_from) return clue.edition.year;
  return static_cast<int>(std::chrono::year_month_day(*document.valid_from).year());
}

/// Above zero if the first is the later version, below if the second is, and zero if nothing tells.
std::int64_t lead(const Clue& a, const Relative& of_a, const Clue& b, const Relative& of_b) {
  const auto gap = [](std::int64_t x, std::int64_t y) { return x != 0 && y != 0 ? x - y : 0; };
  const bool dated = a.standing && of_a.valid_from && of_b.valid_from;
  // A draft with no date or version may be of the next edition as well as of this one.
  const bool unmarked_draft = of_b.draft && b.edition.year == 0 && b.edition.version == 0 && !of_b.valid_from;
  if (unmarked_draft) return 0;
  for (const std::int64_t sign :
       {gap(a.edition.year, b.edition.year), gap(a.edition.month_and_day, b.edition.month_and_day),
        gap(a.edition.version, b.edition.version), dated ? (*of_a.valid_from - *of_b.valid_from).count() : 0,
        gap(year_of(a, of_a), year_of(b, of_b)), a.edition.stage - b.edition.stage,
        std::max(a.edition.version, kFirstVersion) - std::max(b.edition.version, kFirstVersion)}) {
    if (sign != 0) return sign;
  }
  return 0;
}

/// Whether a repeal, which may name a year or a version, can mean the document with this name.
bool fits(const Clue& repeal, const Clue& name) {
  const auto agree = [](std::int64_t x, std::int64_t y) { return x == 0 || y == 0 || x == y; };
  return repeal.repeals && !name.repeals && repeal.key == name.key && agree(repeal.edition.year, name.edition.year) &&
         agree(repeal.edition.version, name.edition.version);
}

/// A repeal means neither a draft, which was never in force, nor rules that start after it.
bool ends(const Clue& repeal, const Relative& other) {
  if (other.draft || (repeal.repealed_from && other.valid_from >= repeal.repealed_from)) return false;
  return std::ranges::any_of(other.clues, [&](const Clue& name) { return fits(repeal, name); });
}

bool repeals(const Relative& one, const Relative& other) {
  return std::ranges::any_of(one.clues, [&](const Clue& repeal) { return ends(repeal, other); });
}

}  // namespace

std::optional<Date> day_of_repeal(const Relative& newer, const Relative& older) {
  for (const Clue& repeal : newer.clues) {
    if (repeal.repealed_from && ends(repeal, older)) return repeal.repealed_from;
  }
  return std::nullopt;
}

std::optional<std::string_view> why_it_replaces(const Relative& newer, const Relative& older) {
  std::int64_t order = 0;
  for (const Clue& a : newer.clues) {
    for (const Clue& b : older.clues) {
      if (order == 0 && a.key == b.key && !a.repeals && !b.repeals) order = lead(a, newer, b, older);
    }
  }
  const bool starts_earlier = newer.valid_from && older.valid_from && *newer.valid_from < *older.valid_from;
  if (order >= 0 && !starts_earlier && repeals(newer, older) && (order > 0 || !repeals(older, newer))) {
    return "the newer one says that it repeals it";
  }
  if (order > 0) return "they have one name, and the newer one has a later date or version";
  return std::nullopt;
}

}  // namespace vouch::library
