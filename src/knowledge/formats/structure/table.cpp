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

constexpr std::size_t kMaxTitleLines = 3;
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
        if (cell.height <= row.number - above->number) continue;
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

/// A line that only qualifies the title above it: "单位：元", "(in millions)".
bool is_note(std::string_view line) {
  static const RE2 kNote(R"(^[(（].*[)）]$|单位 ?[:：]|單位 ?[:：]|^(?i:units?:|in (?:thousands|millions)))");
  return RE2::PartialMatch(line, kNote);
}

bool is_caption(const Block& block) {
  static const RE2 kCaption(R"((?:Table|TABLE|附?表) ?[0-9A-Z一二三四五六七八九十])");
  if (block.kind == Kind::kTableRow || block.text.size() > 2 * kMaxTitleWidth) return false;
  std::string_view text = block.text;
  return block.kind == Kind::kHeading || RE2::Consume(&text, kCaption) || is_note(text) ||
         could_be_heading(ends_with_any(text, U":：") ? text.substr(0, text.find_last_of(":\xEF")) : text);
}

/// The caption or heading that the writer ends with; or up to `own_lines` lines that stood in the grid itself.
std::string title_above(const Writer& writer, std::size_t own_lines) {
  std::string title;
  std::size_t taken = 0;
  for (const Block& block : writer.blocks() | std::views::reverse) {
    const bool own = own_lines > 0;
    if (own) --own_lines;
    if (own ? width_of(block.text) <= kMaxTitleWidth : is_caption(block)) {
      title = std::string(trimmed(block.text)) + (title.empty() ? "" : " ") + title;
      if (++taken == kMaxTitleLines || (own_lines == 0 && !is_note(block.text))) break;
    } else if (!own) {
      break;
    }
  }
  return title;
}

std::string row_text(const Row& row, const Header& header) {
  std::string text;
  std::string last_path;
  for (const Cell& cell : row.cells) {
    std::string path = header.path_of(cell);
    if (!path.empty() && path == last_path) {
      text += ' ';  // "$", "1,200" and ")" in cells of their own.
    } else {
      if (!text.empty()) text += " | ";
      if (!path.empty()) text += path + (ends_with_any(path, U":：") ? " " : ": ");
    }
    text += cell.text;
    last_path = std::move(path);
  }
  return text;
}

bool same_text(const Row& a, const Row& b) {
  return std::ranges::equal(a.cells, b.cells, {}, &Cell::text, &Cell::text);
}

/// A row such as "Investors" that names the rows below it, and is not itself a record with values missing.
bool is_group_label(const Row& row) {
  const Cell& cell = row.cells[0];
  return row.cells.size() == 1 && (cell.width > 1 || cell.emphasised || ends_with_any(cell.text, U":：")) &&
         !is_figure(cell.text);
}

class TableWriter {
 public:
  TableWriter(const Table& table, Writer& writer)
      : rows_(table.rows), expects_header_(table.expects_header), writer_(writer) {}

  void write() {
    while (!rows_.empty() && !writer_.full()) {
      title_ = title_above(writer_, write_lines_above());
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

  /// After a blank row: notes to the end of the grid, or another table with or without a title.
  bool at_end_of_table(const Row& above) const {
    if (rows_[0].number == above.number + 1) return false;
    const auto ahead = rows_.first(std::min(rows_.size(), 2 * kMaxTitleLines));
    const auto wide = std::ranges::find_if(ahead, [](const Row& row) { return row.cells.size() > 1; });
    if (wide == ahead.end()) return ahead.size() == rows_.size();
    return opens_another_table(rows_.subspan(static_cast<std::size_t>(wide - ahead.begin())), above);
  }

  void write_row(std::string_view group, const std::string& text) {
    std::string lead = title_;
    if (!group.empty()) lead += (lead.empty() ? "" : " › ") + std::string(group);
    writer_.verbatim(lead.empty() ? text : lead + " — " + text, Kind::kTableRow);
  }

  void write_one_table() {
    const auto header_rows = rows_.first(count_header_rows(rows_, expects_header_));
    const Header header(header_rows);
    const Header no_header({});
    const Row* above = nullptr;
    for (std::size_t i = 0; i < header_rows.size(); ++i) write_row("", row_text(take_row(), no_header));

    std::string_view group;
    while (!rows_.empty() && !writer_.full() && (above == nullptr || !at_end_of_table(*above))) {
      const Row& row = take_row();
      if (above != nullptr && row.number > above->number + 1 && above->cells.size() > 1) group = {};
      above = &row;
      if (std::ranges::any_of(header_rows, [&](const Row& names) { return same_text(row, names); })) continue;
      if (is_group_label(row)) {
        const std::string& label = row.cells[0].text;
        write_row("", label);
        group = width_of(label) <= kMaxTitleWidth && !ends_sentence(label) ? label : std::string_view();
      } else {
        write_row(group, row_text(row, header));
        if (row.cells[0].text.starts_with("Total") || row.cells[0].text.ends_with("合计")) group = {};
      }
    }
  }

  std::span<const Row> rows_;  ///< Those not yet written.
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
