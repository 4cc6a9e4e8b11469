#include "knowledge/formats/structure/table.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <ranges>

#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/header.hpp"
#include "knowledge/formats/structure/outline.hpp"

namespace vouch::formats {
namespace {

using Kind = Block::Kind;

constexpr std::size_t kMaxTitleLines = 4;
constexpr std::size_t kMaxNoteLines = 20;
constexpr std::size_t kMaxTitleWidth = 160;

/// Copies merged cells into the rows below them, and removes blank cells and rows. The copies are charged to `writer`.
void fill_merged_cells(std::vector<Row>& rows, Writer& writer) {
  const Row* above = nullptr;
  for (Row& row : rows) {
    std::erase_if(row.cells, [](const Cell& cell) { return cell.text.empty(); });
    if (row.cells.empty()) continue;
    if (above != nullptr && !writer.full()) {
      const auto own = std::ssize(row.cells);
      for (const Cell& cell : above->cells) {
        if (cell.height <= row.number - above->number || !overlapping(std::span(row.cells).first(own), cell).empty())
          continue;
        row.cells.push_back(cell);
        row.cells.back().height -= row.number - above->number;
        writer.charge(sizeof(Cell) + cell.text.size());
      }
      std::ranges::inplace_merge(row.cells, row.cells.begin() + own, {}, &Cell::column);
    }
    for (std::size_t i = 0; i + 1 < row.cells.size(); ++i) {
      Cell& cell = row.cells[i];
      cell.width = std::clamp(row.cells[i + 1].column - cell.column, 0, cell.width);
    }
    above = &row;
  }
  std::erase_if(rows, [](const Row& row) { return row.cells.empty(); });
}

std::string_view without_colon(std::string_view text) {
  for (const std::string_view colon : {":", "："}) {
    if (text.ends_with(colon)) text.remove_suffix(colon.size());
  }
  return text;
}

bool could_be_title(const Block& block) {
  return block.kind != Kind::kTableRow && !is_figure(block.text) && width_of(block.text) <= kMaxTitleWidth &&
         (block.kind == Kind::kHeading || is_caption(block.text) || is_note(block.text) ||
          could_be_heading(without_colon(block.text)));
}

std::string title_of(std::span<const Block> lines) {
  std::string title;
  for (const Block& line : lines) {
    if (is_choice(line.text) || line.text.ends_with("。") || width_of(line.text) > kMaxTitleWidth) continue;
    title += (title.empty() ? "" : " › ") + std::string(without_colon(trimmed(line.text)));
  }
  return title;
}

/// The short lines that `blocks` end with, from their heading or caption on; or without one, from the last real line.
std::string title_above(std::span<const Block> blocks) {
  std::size_t nearest = 0;
  std::size_t count = 0;
  for (const Block& block : blocks | std::views::reverse | std::views::take(kMaxTitleLines)) {
    if (!could_be_title(block) && !is_choice(block.text)) break;
    ++count;
    if (block.kind == Kind::kHeading || is_caption(block.text)) return title_of(blocks.last(count));
    if (nearest == 0 && !is_note(block.text) && !is_choice(block.text)) nearest = count;
  }
  return title_of(blocks.last(nearest > 0 ? nearest : count));
}

/// Accounts often give "$" or ")" a cell of its own.
bool is_affix(std::string_view text) {
  return width_of(text) <= 2 && std::u32string_view(U"$€£¥￥%()").contains(first_character(text));
}

std::string row_text(const Row& row, const Header& header) {
  std::string_view last_text;
  std::string text;
  std::string last_path;
  for (const Cell& cell : row.cells) {
    std::string path = header.path_of(cell);
    if (!path.empty() && path == last_path) {
      text += is_affix(cell.text) || is_affix(last_text) ? " " : " / ";
    } else {
      if (!text.empty()) text += " | ";
      if (!path.empty()) text += std::string(without_colon(path)) + ": ";
    }
    text += cell.text;
    last_path = std::move(path);
    last_text = cell.text;
  }
  return text;
}

bool same_text(const Row& a, const Row& b) {
  return std::ranges::equal(a.cells, b.cells, {}, &Cell::text, &Cell::text);
}

/// A row such as "Investors" that names the rows below it, and is not itself a record with values missing.
bool is_group_label(const Row& row, std::span<const Row> below) {
  const Cell& cell = row.cells[0];
  const bool stands_out = cell.emphasised && !below.empty() && !below[0].cells[0].emphasised;
  return row.cells.size() == 1 && (cell.width > 1 || stands_out || ends_with_any(cell.text, U":：")) &&
         !is_figure(cell.text);
}

class TableWriter {
 public:
  TableWriter(const Table& table, Writer& writer)
      : rows_(table.rows),
        expects_header_(table.expects_header),
        writer_(writer),
        title_(table.detached ? "" : title_above(writer.blocks())) {}

  void write() {
    while (!rows_.empty() && !writer_.full()) {
      const std::size_t own_lines = write_lines_above();
      // A second header with no line above it is another part of the same table.
      if (own_lines > 0) title_ = title_of(std::span(writer_.blocks()).last(std::min(own_lines, kMaxTitleLines)));
      if (!rows_.empty()) write_one_table();
    }
  }

 private:
  const Row& take_row() {
    const Row& row = rows_.front();
    rows_ = rows_.subspan(1);
    if (!row.place.empty()) writer_.set_place(row.place);
    return row;
  }

  /// "编制单位：… | 单位：元" or "Exported | 2024-05-01" above a table that is much wider.
  bool at_preamble() const {
    const auto next = rows_.subspan(1, std::min<std::size_t>(rows_.size() - 1, 5));
    if (next.empty() || rows_[0].header) return false;
    const auto& cells = rows_[0].cells;
    const auto widest = std::ranges::max_element(next, {}, [](const Row& row) { return row.cells.size(); });
    if (cells.size() >= widest->cells.size() || std::ranges::any_of(widest->cells, is_figure, &Cell::text))
      return false;
    if (next[0].number > rows_[0].number + 1 && 2 * cells.size() <= widest->cells.size() + 1) return true;
    return std::ranges::any_of(cells,
                               [](const Cell& cell) { return cell.text.contains("：") || cell.text.ends_with(':'); });
  }

  /// One name over some of the columns, as "Year ended" is over two years, belongs to the header.
  bool at_column_group() const {
    if (rows_.size() < 3 || rows_[1].number != rows_[0].number + 1) return false;
    const Cell& cell = rows_[0].cells[0];
    return cell.width > 1 && rows_[1].cells.size() > 1 && cell.column > rows_[2].cells[0].column && !is_note(cell.text);
  }

  std::size_t write_lines_above() {
    const std::size_t before = writer_.blocks().size();
    while (!rows_.empty() && (rows_[0].cells.size() == 1 ? !at_column_group() : at_preamble())) {
      std::string line;
      for (const Cell& cell : take_row().cells) line += cell.text + " ";
      writer_.paragraph(line);
    }
    return writer_.blocks().size() - before;
  }

  /// Another table with or without a title, or notes from a blank row to the end of the grid.
  bool at_end_of_table(const Row& above) const {
    const bool after_blank = rows_[0].number > above.number + 1;
    std::size_t lines = 0;
    while (lines < std::min(rows_.size(), kMaxNoteLines) && rows_[lines].cells.size() == 1) ++lines;
    if (lines == rows_.size()) return after_blank || ends_sentence(rows_[0].cells[0].text);
    if (lines > 0 && !after_blank && rows_[0].cells[0].width == 1) return false;
    const auto rest = rows_.subspan(lines);
    return opens_another_table(rest, above) && (lines > 0 || !repeats_header(rest[0]));
  }

  bool repeats_header(const Row& row) const {
    return std::ranges::any_of(header_rows_, [&](const Row& names) { return same_text(row, names); });
  }

  void write_row(std::string_view group, const std::string& text) {
    std::string lead = title_;
    if (!group.empty()) lead += (lead.empty() ? "" : " › ") + std::string(without_colon(group));
    writer_.verbatim(lead.empty() ? text : lead + " — " + text, Kind::kTableRow);
  }

  void write_one_table() {
    header_rows_ = rows_.first(count_header_rows(rows_, expects_header_));
    const Header header(header_rows_);
    const Header no_header({});
    const Row* above = nullptr;
    for (std::size_t i = 0; i < header_rows_.size(); ++i) write_row("", row_text(take_row(), no_header));

    std::string_view group;
    while (!rows_.empty() && !writer_.full() && (above == nullptr || !at_end_of_table(*above))) {
      const Row& row = take_row();
      if (above != nullptr && row.number > above->number + 1 && above->cells.size() > 1) group = {};
      above = &row;
      if (repeats_header(row)) continue;
      if (is_group_label(row, rows_)) {
        const std::string& label = row.cells[0].text;
        write_row("", label);
        group = width_of(label) <= kMaxTitleWidth && !ends_sentence(label) ? label : std::string_view();
      } else {
        if (marker_size(group) > 0 &&
            numbered_heading_level(row.cells[0].text) == numbered_heading_level(without_colon(group)))
          group = {};  // "五、…" after "四、…："
        write_row(group, row_text(row, header));
        if (row.cells[0].text.starts_with("Total") || row.cells[0].text.ends_with("合计")) group = {};
      }
    }
  }

  std::span<const Row> rows_;  ///< Those not yet written.
  std::span<const Row> header_rows_;
  bool expects_header_;
  Writer& writer_;
  std::string title_;
};

}  // namespace

void write_table(Table table, Writer& writer) {
  fill_merged_cells(table.rows, writer);
  TableWriter(table, writer).write();
}

}  // namespace vouch::formats
