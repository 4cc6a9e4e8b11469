#include "knowledge/formats/pages/paragraphs.hpp"

#include <cmath>
#include <format>
#include <ranges>
#include <set>
#include <unordered_set>
#include <utility>

#include "knowledge/formats/pages/tables.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/outline.hpp"

namespace vouch::formats {
namespace {

constexpr float kNarrowestWrappedLine = 10;  // Times the size of the type.
constexpr std::size_t kMaxNotesSkipped = 12;

const std::set<std::string_view> kPrefixes = {"cross", "full", "half",  "high",  "long",
                                              "non",   "self", "short", "third", "well"};

bool is_word_character(char c) { return is_lower(c) || (c >= 'A' && c <= 'Z') || c == '-'; }

/// Tells "informa-tion" from "self-locking" at the end of a line, by how the document spells them elsewhere.
class Spelling {
 public:
  explicit Spelling(const std::vector<Page>& pages) {
    bool after_hyphen = false;
    for (const Page& page : pages) {
      for (const Piece& line : page.pieces) {
        for (const auto word : line.text | std::views::chunk_by([](char a, char b) {
                                 return is_word_character(a) && is_word_character(b);
                               })) {
          if (!std::exchange(after_hyphen, false) && word.size() > 1) words_.insert(lower_case(std::string_view(word)));
        }
        after_hyphen = line.text.ends_with('-');
      }
    }
  }

  void join(std::string& text, std::string_view line) const {
    if (text.ends_with('-') && is_lower(first_character(line))) {
      const std::string head = lower_case(
          std::string_view(std::find_if_not(text.rbegin(), text.rend(), is_word_character).base(), text.end() - 1));
      const std::string tail(line.begin(), std::ranges::find_if_not(line, is_word_character));
      const bool compound = words_.contains(head + "-" + tail) || head.contains('-') || kPrefixes.contains(head) ||
                            (words_.contains(head) && words_.contains(tail));
      if (!head.empty() && (words_.contains(head + tail) || !compound)) {
        text.pop_back();
        text += line;
        return;
      }
    }
    join_wrapped(text, line);
  }

 private:
  std::unordered_set<std::string> words_;
};

bool same_size(const Piece& a, const Piece& b, float tolerance = 0.09F) {
  if (a.chinese != b.chinese) tolerance = 0.25F;
  return std::abs(a.size - b.size) <= tolerance * std::max(a.size, b.size);
}

/// Whether the next line's first word would not have fitted on this one.
bool is_full(const Piece& line, const Piece& next) {
  const bool justified = std::abs(line.box.right - next.box.right) < line.size / 8 &&
                         line.box.width() > 2 * kNarrowestWrappedLine * line.size;
  return line.box.width() > kNarrowestWrappedLine * line.size &&
         (justified || line.box.right + next.first_word_width + 1.5F * line.size > line.margin);
}

bool breaks_off(const Piece& line, const Piece& next) {
  if (has_leader(line.text) || ends_with_any(line.text, U".!?:;。！？：；")) return false;
  return is_full(line, next) || (is_lower(first_character(next.text)) && line.text.contains(' '));
}

bool continues_below(const Paragraph& paragraph, const Piece& line, float usual_pitch) {
  const Piece& last = paragraph.last_line;
  const float pitch = line.box.center_y() - last.box.center_y();
  // Within a sentence, a change of font may pass for a change of size.
  const bool mid_sentence = breaks_off(last, line) && !could_be_heading(paragraph.whole.text);
  if (!same_size(last, line, mid_sentence ? 0.2F : 0.09F) || pitch > 3.2F * last.size) return false;
  const bool first_line = paragraph.lines == 1;
  if (first_line && last.is_bold() && line.weight < 1.1F && could_be_heading(last.text) && !last.text.contains(": ") &&
      !is_lower(first_character(line.text)))
    return false;
  const float indent = line.box.left - last.box.left;
  const bool hangs =
      first_line && (starts_block(last.text) || std::abs(line.box.center_x() - last.box.center_x()) < last.size);
  // A line that happens to begin like an item, in the middle of a sentence, is not one.
  if (starts_block(line.text))
    return !starts_block(paragraph.whole.text) && !line.chinese && bullet_size(line.text) == 0 &&
           !is_choice(line.text) && std::abs(indent) < 1 && is_full(last, line) && is_lower(last_character(last.text));
  if (breaks_off(last, line))
    return (indent < 0.8F * last.size || hangs || is_lower(first_character(line.text))) &&
           pitch < std::max(1.5F * usual_pitch, 1.8F * last.size);
  return is_full(last, line) && !has_leader(last.text) && (indent < 0.8F * last.size || hangs) &&
         pitch < 1.15F * usual_pitch;
}

/// Two lines of one heading, which seldom fill their column.
bool continues_heading(const Paragraph& paragraph, const Piece& line, float usual_size) {
  const Piece& last = paragraph.last_line;
  const auto stands_out = [&](const Piece& piece) { return piece.size > 1.3F * usual_size; };
  return stands_out(last) && stands_out(line) && same_size(last, line) && !starts_block(line.text) &&
         !ends_sentence(last.text) && line.box.center_y() - last.box.center_y() < 1.6F * last.size;
}

bool is_record(const Row& row) {
  return std::ranges::any_of(row.cells, [](const Cell& cell) {
    return !cell.emphasised && is_digit(first_character(cell.text)) && cell.text.size() > 4;
  });
}

/// Appends the next page's part of a table, if its columns are the same.
bool continue_table(Grid& grid, Grid& next) {
  const float slack =
      (grid.edges.back() - grid.edges.front()) / (next.edges.size() == grid.edges.size() ? 20.0F : 150.0F);
  std::vector<int> columns;
  for (const float edge : next.edges) {
    const int column =
        next.edges.size() == grid.edges.size() ? static_cast<int>(columns.size()) : nearest(grid.edges, edge);
    if (std::abs(grid.edges[column] - edge) > slack || std::ranges::contains(columns, column)) return false;
    columns.push_back(column);
  }
  Row& last = grid.table.rows.back();
  const int offset =
      last.number + std::ranges::max(last.cells, {}, &Cell::height).height - next.table.rows.front().number;
  // A merged cell in the first column is cut by the page, and is blank on the next.
  const auto named =
      std::ranges::find_if(next.table.rows, [&](const Row& row) { return columns[row.cells[0].column] == 0; });
  if (last.cells[0].column == 0 && named != next.table.rows.begin() && named != next.table.rows.end() &&
      is_record(next.table.rows.front())) {
    last.cells[0].height = named->number + offset - last.number;
  }
  for (Row& row : next.table.rows) {
    row.number += offset;
    for (Cell& cell : row.cells) {
      const int end = columns[std::min<std::size_t>(cell.end(), columns.size() - 1)];
      cell.column = columns[cell.column];
      cell.width = std::max(end - cell.column, 1);
    }
    grid.table.rows.push_back(std::move(row));
  }
  return true;
}

class Joiner {
 public:
  explicit Joiner(const std::vector<Page>& pages) : spelling_(pages) {}

  void add(Page page, std::size_t number) {
    std::vector<float> pitches;
    std::vector<float> sizes;
    for (const auto& [line, next] : page.pieces | std::views::pairwise) {
      if (line.grid || next.grid) continue;
      sizes.push_back(line.size);
      if (breaks_off(line, next) && next.box.top > line.box.top)
        pitches.push_back((next.box.center_y() - line.box.center_y()) / line.size);
    }
    const float pitch = pitches.empty() ? 1.2F : median(pitches);
    const float size = median(sizes);
    for (Piece& piece : page.pieces) {
      for (Row& row : piece.grid ? std::span(piece.grid->table.rows) : std::span<Row>())
        row.place = std::format("page {}", number);
      if (Paragraph* open = continued_by(piece, number, pitch, size)) {
        if (!piece.grid) spelling_.join(open->whole.text, piece.text);
        open->whole.weight = std::min(open->whole.weight, piece.weight);
        open->last_line = std::move(piece);
        open->last_page = number;
        open->scanned = open->scanned || page.scanned;
        ++open->lines;
        current_ = open - paragraphs_.data();
      } else {
        if (piece.grid && current_ < paragraphs_.size()) {
          const Paragraph& before = paragraphs_[current_];
          const Box& above = before.last_line.box;
          piece.grid->table.detached =
              before.last_page == number ? above.center_y() > piece.box.top : !is_caption(before.whole.text);
        }
        current_ = paragraphs_.size();
        paragraphs_.push_back(
            {.whole = piece, .last_line = piece, .first_page = number, .last_page = number, .scanned = page.scanned});
      }
    }
    for (std::string& line : page.sideways) {
      paragraphs_.push_back(
          {.whole = {.text = std::move(line)}, .first_page = number, .last_page = number, .scanned = page.scanned});
    }
  }

  std::vector<Paragraph> take() && { return std::move(paragraphs_); }

 private:
  Paragraph* continued_by(Piece& piece, std::size_t page, float pitch, float size) {
    if (current_ >= paragraphs_.size()) return nullptr;
    Paragraph& current = paragraphs_[current_];
    if (piece.grid || current.whole.grid) {
      const bool both = piece.grid && current.whole.grid && current.last_page + 1 == page;
      return both && continue_table(*current.whole.grid, *piece.grid) ? &current : nullptr;
    }
    const bool below = current.last_page == page && piece.box.center_y() > current.last_line.box.center_y();
    if (below && (continues_below(current, piece, pitch * piece.size) || continues_heading(current, piece, size)))
      return &current;
    // At the top of a column, or of its footnotes. The sentence that it finishes may lie before notes or a figure.
    const bool mid_sentence = is_lower(first_character(piece.text));
    if ((below && (!mid_sentence || same_size(current.last_line, piece))) || starts_block(piece.text)) return nullptr;
    for (Paragraph& earlier :
         std::span(paragraphs_).first(current_ + 1) | std::views::reverse | std::views::take(kMaxNotesSkipped)) {
      const Piece& last = earlier.last_line;
      if (earlier.last_page + 1 < page) break;
      const bool is_heading = piece.is_bold() && !last.is_bold() && could_be_heading(piece.text);
      const bool alike = !last.grid && same_size(last, piece);
      const bool same_language = !mid_sentence || !last.chinese || piece.chinese;
      if (alike && same_language && breaks_off(last, piece) && !is_heading &&
          (earlier.lines > 1 || is_full(last, piece)))
        return &earlier;
      if (alike || (!mid_sentence && (last.grid || last.size > piece.size))) break;
    }
    return nullptr;
  }

  Spelling spelling_;
  std::vector<Paragraph> paragraphs_;
  std::size_t current_ = 0;  ///< The paragraph that the last line went to.
};

}  // namespace

std::vector<Paragraph> join_lines(std::vector<Page> pages) {
  Joiner joiner(pages);
  for (std::size_t i = 0; i < pages.size(); ++i) joiner.add(std::move(pages[i]), i + 1);
  return std::move(joiner).take();
}

}  // namespace vouch::formats
