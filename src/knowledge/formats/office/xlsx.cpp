#include <re2/re2.h>

#include <algorithm>
#include <format>
#include <map>
#include <vector>

#include "knowledge/formats/office/number_format.hpp"
#include "knowledge/formats/office/office.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/numerals.hpp"
#include "knowledge/formats/structure/table.hpp"

namespace vouch::formats {
namespace {

constexpr int kMaxRows = 1 << 24;

struct Position {
  int column = 0;  ///< From zero.
  int row = 0;
};

/// Of a reference such as "B12".
Position position_of(std::string_view reference) {
  int column = 0;
  for (; !reference.empty() && reference[0] >= 'A' && reference[0] <= 'Z'; reference.remove_prefix(1)) {
    column = std::min(column * 26 + reference[0] - 'A' + 1, kMaxColumns);
  }
  return {.column = std::max(column - 1, 0), .row = std::clamp(leading_number(reference).value_or(0), 0, kMaxRows)};
}

/// A string, plain or in runs, without its phonetic guide. Control characters are written as "_x000D_".
std::string text_of(Node string) {
  static const RE2 kControl("_x00[01][0-9A-Fa-f]_");
  std::string text = string["t"].text();
  for (const Node run : string) {
    if (run.name() != "r" || is_on(run["rPr"]["strike"])) continue;
    if (run["rPr"]["vertAlign"].attribute("val") == "superscript") {
      append_superscript(text, run["t"].text());
    } else {
      text += run["t"].text();
    }
  }
  if (text.contains("_x00")) RE2::GlobalReplace(&text, kControl, "\n");
  return clean_line(text);
}

struct Style {
  const NumberFormat* format = nullptr;
  bool bold = false;
  bool struck = false;
};

class Workbook {
 public:
  Workbook(Node styles, bool dates_from_1904) : dates_from_1904_(dates_from_1904) {
    std::map<int, std::string_view> codes;
    for (const Node format : styles["numFmts"])
      codes.emplace(format.number("numFmtId", -1), format.attribute("formatCode"));
    std::vector<Node> fonts;
    std::ranges::copy_if(styles["fonts"], std::back_inserter(fonts), [](Node font) { return font.name() == "font"; });
    for (const Node style : styles["cellXfs"]) {
      if (style.name() != "xf") continue;
      const int id = style.number("numFmtId", 0);
      const auto font = static_cast<std::size_t>(style.number("fontId", 0));
      const Node look = font < fonts.size() ? fonts[font] : Node();
      const auto format = formats_.try_emplace(id, codes.contains(id) ? codes[id] : NumberFormat::built_in(id)).first;
      styles_.push_back({.format = &format->second, .bold = is_on(look["b"]), .struck = is_on(look["strike"])});
    }
  }

  void add_string(Node string) { strings_.push_back(text_of(string)); }

  Cell read_cell(Node cell, int column) const {
    const auto index = static_cast<std::size_t>(cell.number("s", 0));
    const Style style = index < styles_.size() ? styles_[index] : Style{.format = &general_};
    return {.text = style.struck ? "" : shown(cell, *style.format), .column = column, .emphasised = style.bold};
  }

 private:
  std::string shown(Node cell, const NumberFormat& format) const {
    const std::string_view type = cell.attribute("t");
    if (type == "inlineStr") return text_of(cell["is"]);
    const std::string value = cell["v"].text();
    if (type == "s") {
      const auto index = leading_number<std::size_t>(value).value_or(strings_.size());
      return index < strings_.size() ? strings_[index] : "";
    }
    if (type == "b") return value == "1" ? "TRUE" : "FALSE";
    const auto number = type.empty() || type == "n" ? leading_number<double>(value) : std::nullopt;
    if (type == "d") return clean_line(value.substr(0, value.find("T00:00:00")));
    return clean_line(number ? format.show(*number, dates_from_1904_) : value);
  }

  bool dates_from_1904_;
  NumberFormat general_;
  std::map<int, NumberFormat> formats_;
  std::vector<Style> styles_;
  std::vector<std::string> strings_;
};

void merge(std::string_view range, Table& table) {
  const Position first = position_of(range);
  const Position last = position_of(range.substr(range.find(':') + 1));
  const auto row = std::ranges::lower_bound(table.rows, first.row, {}, &Row::number);
  if (row == table.rows.end() || row->number != first.row) return;
  const auto cell = std::ranges::lower_bound(row->cells, first.column, {}, &Cell::column);
  if (cell == row->cells.end() || cell->column != first.column) return;
  cell->width = std::max(last.column - first.column, 0) + 1;
  cell->height = std::max(last.row - first.row, 0) + 1;
}

Result<Table> read_sheet(Package& package, const std::string& part, const std::string& name, const Workbook& workbook,
                         Writer& writer, Problems& problems) {
  Table table{.expects_header = true};
  int number = 0;
  int uncalculated = 0;
  VOUCH_TRY(package.each(part, {"row", "mergeCell"}, [&](Node source) {
    if (source.name() == "mergeCell") return merge(source.attribute("ref"), table);
    number = std::max(std::min(source.number("r", 0), kMaxRows), number + 1);
    Row row{.number = number};
    int column = -1;
    for (const Node node : source) {
      if (node.name() != "c" || writer.full()) continue;
      column = std::max(position_of(node.attribute("r")).column, column + 1);
      if (node["f"] && node.attribute("t") != "str" && node["v"].text().empty()) ++uncalculated;
      Cell cell = workbook.read_cell(node, column);
      writer.charge(cell.text.size() / 2);  // One shared string can fill any number of cells.
      if (!cell.text.empty()) row.cells.push_back(std::move(cell));
    }
    if (row.cells.empty()) return;
    writer.charge(name.size());
    row.place = std::format("{}, row {}", name, number);
    row.cells.shrink_to_fit();
    table.rows.push_back(std::move(row));
  }));
  if (uncalculated > 0) {
    problems.add(
        name,
        {ErrorCode::kInvalid,
         std::format("no result is saved for {} of its formulas; open the file in a spreadsheet program and save it",
                     uncalculated)});
  }
  return table;
}

}  // namespace

Result<void> write_xlsx(Package& package, const std::string& part, Writer& writer, Problems& problems) {
  const Links links = VOUCH_TRY(package.links(part));
  const Tree book = VOUCH_TRY(package.tree(part));
  const Tree styles = VOUCH_TRY(package.tree(links.of_kind("styles")));
  Workbook workbook(styles.root(), is_true(book.root()["workbookPr"].attribute("date1904")));
  VOUCH_TRY(package.each(links.of_kind("sharedStrings"), {"si"}, [&](Node string) { workbook.add_string(string); }));

  static const RE2 kDefaultName("(?:Sheet|工作表) ?[0-9]*");
  for (const Node sheet : book.root()["sheets"]) {
    if (sheet.name() != "sheet" || lower_case(sheet.attribute("state")).ends_with("hidden")) continue;
    const std::string name = clean_line(sheet.attribute("name"));
    Table table =
        VOUCH_TRY(read_sheet(package, links.with_id(sheet.prefixed_attribute("id")), name, workbook, writer, problems));
    if (table.rows.empty()) continue;
    writer.set_place(name);
    if (!writer.blocks().empty() || !RE2::FullMatch(name, kDefaultName)) writer.heading(name, 1);
    write_table(std::move(table), writer);
  }
  return {};
}

}  // namespace vouch::formats
