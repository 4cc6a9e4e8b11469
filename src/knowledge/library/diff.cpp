#include "knowledge/library/diff.hpp"

#include <algorithm>
#include <ranges>
#include <span>
#include <unordered_map>

namespace vouch::library {
namespace {

using Lines = std::span<const std::string_view>;

/// Lines that are repeated in the whole may be unique in a part, so parts are aligned again, this many times over.
constexpr int kDeepest = 8;

struct Pair {
  std::size_t before = 0;
  std::size_t after = 0;
};

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const auto line : std::views::split(text, '\n')) lines.emplace_back(line);
  return lines;
}

/// The longest series of lines that each side has once, and in the same order.
std::vector<Pair> anchors(Lines before, Lines after) {
  struct Seen {
    int in_before = 0;
    int in_after = 0;
    std::size_t at = 0;
  };
  std::unordered_map<std::string_view, Seen> seen;
  for (const std::string_view line : before) ++seen[line].in_before;
  for (std::size_t at = 0; at < after.size(); ++at) {
    if (const auto found = seen.find(after[at]); found != seen.end()) {
      ++found->second.in_after;
      found->second.at = at;
    }
  }
  std::vector<Pair> pairs;
  std::vector<std::size_t> previous;  // In the longest series that ends with each pair.
  std::vector<std::size_t> ends;      // For each length, the pair that ends the best series so far.
  for (std::size_t at = 0; at < before.size(); ++at) {
    const Seen& line = seen[before[at]];
    if (line.in_before != 1 || line.in_after != 1) continue;
    const auto length = static_cast<std::size_t>(
        std::ranges::lower_bound(ends, line.at, {}, [&](std::size_t end) { return pairs[end].after; }) - ends.begin());
    previous.push_back(length == 0 ? 0 : ends[length - 1]);
    ends.resize(std::max(ends.size(), length + 1));
    ends[length] = pairs.size();
    pairs.push_back({at, line.at});
  }
  std::vector<Pair> series(ends.size());
  for (std::size_t pair = ends.empty() ? 0 : ends.back(); Pair& anchor : series | std::views::reverse) {
    anchor = pairs[pair];
    pair = previous[pair];
  }
  return series;
}

void compare(Lines before, Lines after, Pair start, int depth, std::vector<Difference>& found) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  before = before.subspan(same);
  after = after.subspan(same);
  start = {start.before + same, start.after + same};
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before = before.first(before.size() - 1);
    after = after.first(after.size() - 1);
  }
  if (before.empty() && after.empty()) return;
  std::vector<Pair> series = depth < kDeepest ? anchors(before, after) : std::vector<Pair>();
  if (series.empty()) {
    found.push_back({start.before + 1, start.after + 1, {before.begin(), before.end()}, {after.begin(), after.end()}});
    return;
  }
  series.push_back({before.size(), after.size()});
  for (Pair from; const Pair to : series) {
    compare(before.subspan(from.before, to.before - from.before), after.subspan(from.after, to.after - from.after),
            {start.before + from.before, start.after + from.after}, depth + 1, found);
    from = {to.before + 1, to.after + 1};
  }
}

}  // namespace

std::vector<Difference> differences(std::string_view before, std::string_view after) {
  std::vector<Difference> found;
  compare(lines_of(before), lines_of(after), {}, 0, found);
  return found;
}

}  // namespace vouch::library
