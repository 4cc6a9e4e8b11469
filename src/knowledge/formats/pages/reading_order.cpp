#include <cmath>
#include <functional>
#include <ranges>

#include "knowledge/formats/pages/tables.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/outline.hpp"

namespace vouch::formats {
namespace {

// As multiples of the size of the type.
constexpr float kNarrowestGap = 0.55F;
constexpr float kNarrowestProse = 11;

constexpr float kLeastCrossing = 15;  // Points.
constexpr int kMaxDepth = 12;

using Pieces = std::vector<Piece>;

bool is_table(const Piece& piece) { return piece.grid != nullptr; }

/// Pieces that no horizontal cut can part, from the top down.
std::vector<Pieces> into_bands(Pieces pieces) {
  const auto trim = [](const Piece& piece) { return piece.size / 4; };  // The boxes of close lines overlap.
  std::ranges::stable_sort(pieces, {}, [&](const Piece& piece) { return piece.box.top + trim(piece); });
  std::vector<Pieces> bands;
  float bottom = 0;
  for (Piece& piece : pieces) {
    if (bands.empty() || piece.box.top + trim(piece) > bottom) {
      bands.emplace_back();
      bottom = piece.box.top;
    }
    bottom = std::max(bottom, piece.box.bottom - trim(piece));
    bands.back().push_back(std::move(piece));
  }
  return bands;
}

/// `spans` and the band's pieces as stretches of the page's width, from left to right, with clear gaps between.
std::vector<Box> cover(std::vector<Box> spans, const Pieces& band, float size) {
  for (const Piece& piece : band) spans.push_back(piece.box);
  std::ranges::sort(spans, {}, &Box::left);
  std::vector<Box> merged;
  for (const Box& span : spans) {
    if (merged.empty() || span.left > merged.back().right + kNarrowestGap * size) merged.push_back(span);
    merged.back().include(span);
  }
  return merged;
}

Pieces flatten(std::span<const Pieces> bands) { return bands | std::views::join | std::ranges::to<Pieces>(); }

/// The bands below and then above `seed`, for as long as some gap between its pieces stays clear.
std::span<const Pieces> grow(std::span<const Pieces> bands, std::size_t seed, float size) {
  std::vector<Box> spans = cover({}, bands[seed], size);
  std::size_t first = seed;
  std::size_t last = seed + 1;
  const auto takes = [&](const Pieces& band, const Pieces& neighbour) {
    std::vector<Box> grown = cover(spans, band, size);
    // Text that stands apart from a table and closes several of its gaps is no part of it.
    const bool apart =
        last - first > 1 && grown.size() + 2 <= spans.size() && bounds(band).overlap_y(bounds(neighbour)) < -size;
    if (grown.size() < 2 || apart) return false;
    spans = std::move(grown);
    return true;
  };
  while (last < bands.size() && takes(bands[last], bands[last - 1])) ++last;
  while (first > 0 && takes(bands[first - 1], bands[first])) --first;
  return bands.subspan(first, last - first);
}

/// What stands in one stretch of the page's width.
struct Column {
  bool prose = false;
  bool figures = false;
  bool list = false;
};

Column describe(const Pieces& pieces, const Box& span, float size) {
  Pieces inside;
  std::ranges::copy_if(pieces, std::back_inserter(inside),
                       [&](const Piece& piece) { return span.holds_center_of(piece.box); });
  const auto figures = std::ranges::count_if(inside, is_figure, &Piece::text);
  const auto items = std::ranges::count_if(inside, [](const Piece& piece) { return marker_size(piece.text) > 0; });
  const std::vector<Line> lines = into_lines(std::move(inside));
  const auto full = std::ranges::count_if(lines, [&](const Line& line) {
    return bounds(line).width() > 0.8F * span.width() && !has_leader(line.back().text);
  });
  const bool has_figures = 2 * figures > std::ssize(lines);
  return {
      .prose = !has_figures && span.width() > kNarrowestProse * size && full >= 2 && 5 * full >= 2 * std::ssize(lines),
      .figures = has_figures,
      .list = 2 * items > std::ssize(lines)};
}

/// Columns are drawn one after the other, and a table is drawn across, row by row.
bool is_drawn_in_turn(const Pieces& pieces, float x) {
  std::vector<std::pair<std::size_t, bool>> sides;
  for (const Piece& piece : pieces) sides.emplace_back(piece.order, piece.box.center_x() < x);
  std::ranges::sort(sides);
  const auto crossings = std::ranges::count_if(
      sides | std::views::pairwise, [](auto pair) { return std::get<0>(pair).second != std::get<1>(pair).second; });
  const auto on_left = std::ranges::count(sides | std::views::values, true);
  const auto fewer = std::min(on_left, std::ssize(sides) - on_left);
  return fewer >= 2 && crossings <= 1 + fewer / 5;
}

class Reader {
 public:
  explicit Reader(const Page& page) : page_(page) {}

  void read(Pieces pieces, int depth) {
    if (pieces.empty()) return;
    std::vector<float> sizes;
    float margin = 0;
    for (const Piece& piece : pieces | std::views::filter(std::not_fn(is_table))) {
      sizes.push_back(piece.size);
      margin = std::max(margin, piece.box.right);
    }
    const float size = median(sizes);
    const std::vector<Pieces> bands = into_bands(std::move(pieces));
    std::span<const Pieces> rest = bands;
    while (!rest.empty()) {
      const auto seed =
          std::ranges::find_if(rest, [&](const Pieces& band) { return cover({}, band, size).size() > 1; });
      std::span<const Pieces> run = seed == rest.end() ? rest.last(0) : grow(rest, seed - rest.begin(), size);
      std::optional<float> gutter = depth < kMaxDepth ? find_gutter(flatten(run), size) : std::nullopt;
      if (const std::size_t above = gutter ? bands_above_rule(run, *gutter) : run.size(); above < run.size()) {
        run = run.first(above);
        gutter = find_gutter(flatten(run), size);
      }
      add_lines(into_lines(flatten({rest.begin(), run.begin()})), margin);
      if (gutter) {
        read_columns(flatten(run), *gutter, depth);
      } else {
        read_rows(flatten(run), size, margin);
      }
      rest = {run.end(), rest.end()};
    }
  }

  Pieces take() && { return std::move(read_); }

 private:
  /// Where a gap parts two columns of text, and not two columns of a table.
  std::optional<float> find_gutter(const Pieces& pieces, float size) const {
    const std::vector<Box> spans = cover({}, pieces, size);
    for (std::size_t i = 0; i + 1 < spans.size(); ++i) {
      const float x = (spans[i].right + spans[i + 1].left) / 2;
      const Column left = describe(pieces, spans[i], size);
      const Column right = describe(pieces, spans[i + 1], size);
      if (std::ranges::any_of(pieces, is_table) || (left.prose && right.prose)) return x;
      const bool plausible =
          left.prose || right.prose || left.list || right.list || (spans.size() <= 3 && !page_.scanned);
      if (plausible && !left.figures && !right.figures && is_drawn_in_turn(pieces, x)) return x;
    }
    return std::nullopt;
  }

  /// Columns end at a rule that is drawn across their gutter.
  std::size_t bands_above_rule(std::span<const Pieces> run, float gutter) const {
    for (std::size_t i = 1; i < run.size(); ++i) {
      const float top = bounds(run[i - 1]).bottom - 2;
      const float bottom = bounds(run[i]).top + 2;
      const auto crosses = [&](const Box& rule) {
        return rule.top > top && rule.top < bottom && rule.left < gutter - kLeastCrossing &&
               rule.right > gutter + kLeastCrossing;
      };
      if (std::ranges::any_of(page_.rules, crosses)) return i;
    }
    return run.size();
  }

  void read_columns(Pieces pieces, float gutter, int depth) {
    const auto right =
        std::ranges::stable_partition(pieces, [&](const Piece& piece) { return piece.box.center_x() < gutter; });
    read(Pieces(pieces.begin(), right.begin()), depth + 1);
    read(Pieces(right.begin(), right.end()), depth + 1);
  }

  void read_rows(Pieces pieces, float size, float margin) {
    const std::vector<Box> spans = cover({}, pieces, size);
    const bool has_table = std::ranges::any_of(pieces, is_table);
    const std::vector<Line> lines = into_lines(std::move(pieces));
    // Lone lines above and below are a caption and notes, unless they hang in a later column or wrap a cell.
    const auto is_row = [](const Line& line) { return line.size() > 1; };
    const auto hangs = [&](const Line& line, const Line& next) {
      const float gap = -bounds(line).overlap_y(bounds(next));
      return gap < -0.3F * size || (line[0].box.left > spans[0].right && gap < size) ||
             (is_lower(first_character(line[0].text)) && gap < size / 2);
    };
    auto first = std::ranges::find_if(lines, is_row);
    auto last = std::find_if(lines.rbegin(), std::make_reverse_iterator(first), is_row).base();
    while (first != last && first != lines.begin() && hangs(first[-1], *first)) --first;
    while (first != last && last != lines.end() && hangs(*last, last[-1])) ++last;

    std::optional<Piece> table = has_table ? std::nullopt : aligned_table({first, last}, page_.rules);
    if (!table) return add_lines(lines, margin);
    add_lines({lines.begin(), first}, margin);
    read_.push_back(*std::move(table));
    add_lines({last, lines.end()}, margin);
  }

  void add_lines(std::span<const Line> lines, float margin) {
    // A title, and a date in small type at the far end of its line, are two things.
    const auto belong_together = [](const Piece& a, const Piece& b) {
      const auto [smaller, larger] = std::minmax(a.size, b.size);
      return larger < 1.3F * smaller || b.box.left - a.box.right < 4 * larger;
    };
    for (const Line& line : lines) {
      for (const auto part : line | std::views::chunk_by(belong_together))
        read_.emplace_back(joined(part)).margin = margin;
    }
  }

  const Page& page_;
  Pieces read_;
};

}  // namespace

std::vector<Piece> in_reading_order(const Page& page) {
  Reader reader(page);
  reader.read(page.pieces, 0);
  return std::move(reader).take();
}

}  // namespace vouch::formats
