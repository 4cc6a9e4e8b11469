#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "knowledge/formats/pages/tables.hpp"

namespace vouch::formats {
namespace {

constexpr float kSlack = 3;        // Points by which rules may miss each other.
constexpr float kWidestBreak = 6;  // Between two parts of one table.
constexpr float kRowHeight = 24;
constexpr std::size_t kMaxLinesInCell = 25;

struct BoxedCell {
  Box box;
  std::size_t rule = 0;  ///< The horizontal one above it.
  std::vector<std::size_t> words;
};

/// The nearest rule that `fits`, going by `distance`, which is below zero on the wrong side.
template <typename Distance, typename Fits>
const Box* nearest_rule(const std::vector<Box>& rules, Distance distance, Fits fits) {
  const Box* best = nullptr;
  for (const Box& rule : rules) {
    if (distance(rule) >= 0 && (best == nullptr || distance(rule) < distance(*best)) && fits(rule)) best = &rule;
  }
  return best;
}

/// The box of rules around a word. One side may be open, as at the edge of many tables.
std::optional<BoxedCell> cell_around(const Box& word, const Rules& rules) {
  const float x = word.center_x();
  const float y = word.center_y();
  const auto is_beside = [&](const Box& rule) { return rule.top <= y && y <= rule.bottom; };
  const Box* left = nearest_rule(rules.vertical, [&](const Box& rule) { return x - rule.left; }, is_beside);
  const Box* right = nearest_rule(rules.vertical, [&](const Box& rule) { return rule.left - x; }, is_beside);
  if (left == nullptr && right == nullptr) return std::nullopt;

  const auto spans = [&](const Box& rule) {
    return rule.left <= (left != nullptr ? left->left : word.left) + kSlack &&
           rule.right >= (right != nullptr ? right->left : word.right) - kSlack;
  };
  const Box* top = nearest_rule(rules.horizontal, [&](const Box& rule) { return y - rule.top; }, spans);
  const Box* bottom = nearest_rule(rules.horizontal, [&](const Box& rule) { return rule.top - y; }, spans);
  if (top == nullptr || bottom == nullptr) return std::nullopt;
  for (const Box* side : {left, right}) {
    if (side != nullptr && (side->top > top->top + kSlack || side->bottom < bottom->top - kSlack)) return std::nullopt;
  }
  return BoxedCell{.box = {left != nullptr ? left->left : std::max(top->left, bottom->left), top->top,
                           right != nullptr ? right->left : std::min(top->right, bottom->right), bottom->top},
                   .rule = static_cast<std::size_t>(top - rules.horizontal.data())};
}

/// They touch, or they are the two sides of a break between parts of one table.
bool are_connected(const Box& a, const Box& b) {
  const bool alike = a.width() > 0 && std::abs(a.left - b.left) < kSlack && std::abs(a.right - b.right) < kSlack;
  return a.overlap_x(b) > -kSlack && a.overlap_y(b) > (alike ? -kWidestBreak : -kSlack);
}

/// For each horizontal rule, a number that it shares with all the rules that it is connected to.
std::vector<std::size_t> connect(const Rules& rules) {
  std::vector<Box> all = rules.horizontal;
  all.append_range(rules.vertical);
  std::vector<std::size_t> group(all.size());
  std::ranges::iota(group, 0);
  const auto root = [&](std::size_t rule) {
    while (group[rule] != rule) rule = group[rule] = group[group[rule]];
    return rule;
  };
  for (std::size_t a = 0; a < all.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (are_connected(all[a], all[b])) group[root(a)] = root(b);
    }
  }
  for (std::size_t rule = 0; rule < all.size(); ++rule) group[rule] = root(rule);
  return group;
}

std::vector<float> distinct(std::vector<float> positions, float slack) {
  std::ranges::sort(positions);
  std::vector<float> kept;
  for (const float position : positions) {
    if (kept.empty() || position > kept.back() + slack) kept.push_back(position);
  }
  return kept;
}

using Content = std::vector<std::pair<Box, std::vector<Piece>>>;  // Each cell's box and pieces.

/// Accounts often rule their columns and not their rows. Then a cell holds a stack of figures, and is no cell.
bool stacks_figures(const Content& cells) {
  const auto ends_in_figure = [](const Line& line) {
    const std::string text = as_paragraph(line).text;
    return is_figure(std::string_view(text).substr(text.rfind(' ') + 1));
  };
  std::map<float, std::ptrdiff_t> stacked_by_row;
  for (const auto& [box, pieces] : cells) {
    const std::vector<Line> lines = into_lines(pieces);
    const auto figures = std::ranges::count_if(lines, ends_in_figure);
    stacked_by_row[box.top] += figures > 1 && 4 * figures >= 3 * std::ssize(lines) ? figures : 0;
  }
  const auto stacked = std::ranges::count_if(stacked_by_row, [](const auto& row) { return row.second > 3; });
  return 4 * stacked >= std::ssize(stacked_by_row);
}

std::optional<Piece> grid_of(const Content& cells) {
  std::vector<float> xs;
  std::vector<float> ys;
  Box whole = cells[0].first;
  for (const auto& [box, pieces] : cells) {
    xs.insert(xs.end(), {box.left, box.right});
    ys.insert(ys.end(), {box.top, box.bottom});
    whole.include(box);
  }
  Grid grid{.edges = distinct(xs, kSlack)};
  ys = distinct(ys, kWidestBreak - 1);
  std::map<int, Row> rows;
  std::size_t tall_cells = 0;
  for (const auto& [box, pieces] : cells) {
    const Piece content = as_paragraph(pieces);
    const int column = nearest(grid.edges, box.left);
    const int number = nearest(ys, box.top);
    tall_cells += into_lines(pieces).size() > kMaxLinesInCell ? 1 : 0;
    rows[number].cells.push_back({.text = content.text,
                                  .column = column,
                                  .width = std::max(nearest(grid.edges, box.right) - column, 1),
                                  .height = std::max(nearest(ys, box.bottom) - number, 1),
                                  .emphasised = content.is_bold()});
  }
  const bool has_columns = std::ranges::any_of(rows, [](const auto& row) { return row.second.cells.size() > 1; });
  if (!has_columns || 3 * tall_cells >= cells.size()) return std::nullopt;
  for (auto& [number, row] : rows) {
    std::ranges::sort(row.cells, {}, &Cell::column);
    row.number = number;
    grid.table.rows.push_back(std::move(row));
  }
  return Piece{.box = whole, .grid = std::make_shared<Grid>(std::move(grid))};
}

/// Whether loose text stands inside the table, or in the rows of a body that has no rules below a header that has.
bool is_partly_ruled(const Piece& table, std::span<const Word> words, const std::vector<bool>& boxed, std::size_t own) {
  Box reach = table.box;
  if (table.grid->table.rows.size() <= 2) reach.bottom += kRowHeight;
  std::size_t inside = 0;
  std::size_t figures_below = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (boxed[i] || !reach.holds_center_of(words[i].box)) continue;
    if (table.box.holds_center_of(words[i].box)) {
      ++inside;
    } else if (is_figure(words[i].text) && (i == 0 || words[i].box.overlap_x(words[i - 1].box) < -2 * kSlack)) {
      ++figures_below;
    }
  }
  return 4 * inside > own || 2 * figures_below >= table.grid->edges.size();
}

}  // namespace

int nearest(const std::vector<float>& edges, float position) {
  auto edge = std::ranges::lower_bound(edges, position);
  if (edge == edges.end() || (edge != edges.begin() && position - edge[-1] < *edge - position)) --edge;
  return static_cast<int>(edge - edges.begin());
}

std::vector<Piece> take_ruled_tables(std::vector<Word>& words, const Rules& rules, bool scanned) {
  if (rules.vertical.empty() || rules.horizontal.size() < 2) return {};
  const std::vector<std::size_t> group = connect(rules);
  std::map<std::size_t, std::map<std::pair<float, float>, BoxedCell>> groups;
  std::vector<bool> boxed(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto cell = cell_around(words[i].box, rules);
    if (!cell) continue;
    boxed[i] = true;
    groups[group[cell->rule]].try_emplace({cell->box.top, cell->box.left}, *cell).first->second.words.push_back(i);
  }

  std::vector<Piece> tables;
  std::set<std::size_t> taken;
  for (const auto& [id, cells] : groups) {
    Content content;
    std::vector<std::size_t> own;
    for (const auto& [corner, cell] : cells) {
      std::vector<Word> inside;
      inside.reserve(cell.words.size());
      for (const std::size_t word : cell.words) inside.push_back(words[word]);
      content.emplace_back(cell.box, join_words(inside, scanned));
      own.append_range(cell.words);
    }
    std::optional<Piece> table = stacks_figures(content) ? std::nullopt : grid_of(content);
    if (!table || is_partly_ruled(*table, words, boxed, own.size())) continue;
    table->order = own.front();
    tables.push_back(*std::move(table));
    taken.insert_range(own);
  }
  std::vector<Word> loose;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!taken.contains(i)) loose.push_back(std::move(words[i]));
  }
  words = std::move(loose);
  return tables;
}

}  // namespace vouch::formats
