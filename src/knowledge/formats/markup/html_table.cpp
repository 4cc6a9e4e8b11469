#include "knowledge/formats/markup/html_table.hpp"

#include <algorithm>
#include <vector>

#include "knowledge/formats/markup/html_elements.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/numerals.hpp"

namespace vouch::formats {
namespace {

// The limits that HTML sets.
constexpr int kMaxColspan = 1000;
constexpr int kMaxRowspan = 65534;

constexpr std::size_t kMaxDataCellBytes = 1500;

void append_text(Node node, std::string& text) {
  text += node.characters();
  if (node.name().empty() || is_unread(node)) return;
  if (node.name() == "sup") return append_superscript(text, node.text());
  const bool apart = is_block_element(node.name());
  if (apart) text += ' ';
  for (const Node child : node) append_text(child, text);
  if (apart) text += ' ';
}

bool is_cell(Node node) { return node.name() == "td" || node.name() == "th"; }

class GridReader {
 public:
  void read(Node parent) {
    for (const Node child : parent) {
      if (child.name().empty() || child.name() == "caption" || is_unread(child)) continue;
      if (child.name() == "tr") {
        read_row(child, parent.name() == "thead");
      } else if (is_cell(child)) {
        is_layout_ = true;  // A cell outside any row: reading the table as running text loses nothing.
      } else {
        read(child);
      }
    }
  }

  std::optional<Table> finish() && {
    const bool has_columns = std::ranges::any_of(table_.rows, [](const Row& row) { return row.cells.size() > 1; });
    const bool has_header = std::ranges::any_of(table_.rows, &Row::header);
    if (is_layout_ || !has_columns || (holds_prose_ && !has_header)) return std::nullopt;
    return std::move(table_);
  }

 private:
  void read_row(Node tr, bool in_head) {
    Row row{.number = static_cast<int>(table_.rows.size())};
    bool all_headers = true;
    int column = 0;
    for (const Node td : tr) {
      if (!is_cell(td)) {
        is_layout_ = is_layout_ || !html_line(td).empty();
        continue;
      }
      if (is_unread(td)) continue;
      while (column < std::ssize(free_from_) && free_from_[column] > row.number) ++column;
      const int rowspan = td.number("rowspan", 1);
      Cell cell{.text = html_line(td),
                .column = column,
                .width = std::clamp(td.number("colspan", 1), 1, kMaxColspan),
                .height = rowspan == 0 ? kMaxRowspan : std::clamp(rowspan, 1, kMaxRowspan),
                .emphasised = is_bold(td)};
      column = cell.end();
      is_layout_ = is_layout_ || column > kMaxColumns;
      if (is_layout_) return;
      if (cell.height > 1) {
        free_from_.resize(std::max<std::size_t>(free_from_.size(), column));
        std::fill_n(free_from_.begin() + cell.column, cell.width, row.number + cell.height);
      }
      holds_prose_ = holds_prose_ || cell.text.size() > kMaxDataCellBytes || td.find("table") || td.find("h1") ||
                     td.find("h2") || td.find("h3");
      if (cell.text.empty()) continue;
      all_headers = all_headers && td.name() == "th";
      row.cells.push_back(std::move(cell));
    }
    row.header = in_head || (all_headers && row.cells.size() > 1);
    if (!row.cells.empty() || column > 0) table_.rows.push_back(std::move(row));
  }

  Table table_;
  std::vector<int> free_from_;  ///< For each column, the first row that no cell from above covers.
  bool is_layout_ = false;
  bool holds_prose_ = false;
};

}  // namespace

std::optional<Table> html_table(Node table) {
  if (table.attribute("role") == "presentation" || (table.find("table") && !table.find("th"))) return std::nullopt;
  GridReader reader;
  reader.read(table);
  return std::move(reader).finish();
}

std::string html_line(Node element) {
  std::string text;
  append_text(element, text);
  return clean_line(text);
}

}  // namespace vouch::formats
