#include <algorithm>
#include <array>
#include <format>
#include <map>

#include "knowledge/formats/office/number_format.hpp"
#include "knowledge/formats/office/office.hpp"
#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/numerals.hpp"
#include "knowledge/formats/structure/outline.hpp"
#include "knowledge/formats/structure/table.hpp"

namespace vouch::formats {
namespace {

constexpr int kLevels = 9;
constexpr int kMaxStart = 32767;

std::string text_of(Node paragraph) {
  std::string text;
  for (const Node run : paragraph) {
    const Node look = run["rPr"];
    if (run.name() == "br") text += ' ';
    if (look.has_attribute("strike") && look.attribute("strike") != "noStrike") continue;
    if (look.number("baseline", 0) > 0) {
      append_superscript(text, run["t"].text());
    } else {
      text += run["t"].text();
    }
  }
  return clean_line(text);
}

std::string line_of(Node body) {
  std::string line;
  for (const Node paragraph : body) line += text_of(paragraph) + " ";
  return clean_line(line);
}

/// `scheme` is a name such as "alphaLcParenR".
std::string marker_of(std::string_view scheme, int number) {
  static const std::map<std::string_view, std::string_view> kStyles = {
      {"alphaLc", "lowerLetter"}, {"alphaUc", "upperLetter"}, {"circleNum", "decimalEnclosedCircle"},
      {"ea1", "chineseCounting"}, {"romanLc", "lowerRoman"},  {"romanUc", "upperRoman"}};
  const auto style = std::ranges::find_if(kStyles, [&](const auto& known) { return scheme.starts_with(known.first); });
  const std::string text = numeral(number, style == kStyles.end() ? "decimal" : style->second);
  if (scheme.ends_with("ParenBoth")) return "(" + text + ") ";
  return text + (scheme.ends_with("ParenR") ? ") " : scheme.ends_with("Period") ? ". " : " ");
}

void write_text(Node body, bool bulleted, Writer& writer) {
  std::array<int, kLevels> counts{};
  for (const Node paragraph : body) {
    const std::string text = text_of(paragraph);
    if (text.empty()) continue;
    const Node look = paragraph["pPr"];
    const int level = std::clamp(look.number("lvl", 0), 0, kLevels - 1);
    const Node numbering = look["buAutoNum"];
    std::fill(counts.begin() + level + (numbering ? 1 : 0), counts.end(), 0);
    if (numbering) {
      const int number = std::min(numbering.number("startAt", 1), kMaxStart) + counts[level]++;
      writer.item(marker_of(numbering.attribute("type"), number), text, level);
    } else if ((look["buChar"] || look["buBlip"] || (bulleted && !look["buNone"])) && !starts_block(text)) {
      writer.item("- ", text, level);
    } else {
      writer.paragraph(text, level);
    }
  }
}

Table table_of(Node grid) {
  Table table;
  for (const Node source : grid) {
    if (source.name() != "tr") continue;
    Row row{.number = static_cast<int>(table.rows.size()),
            .header = table.rows.empty() && is_true(grid["tblPr"].attribute("firstRow"))};
    int column = 0;
    for (const Node cell : source) {
      if (cell.name() != "tc") continue;
      if (!is_true(cell.attribute("hMerge")) && !is_true(cell.attribute("vMerge"))) {
        row.cells.push_back({.text = line_of(cell["txBody"]),
                             .column = column,
                             .width = std::clamp(cell.number("gridSpan", 1), 1, kMaxColumns),
                             .height = cell.number("rowSpan", 1),
                             .emphasised = is_true(cell.find("rPr").attribute("b"))});
      }
      ++column;
    }
    table.rows.push_back(std::move(row));
  }
  return table;
}

/// The values that a chart was drawn from: a row for each category, and a column for each series.
Table table_of_chart(Node plot) {
  std::map<int, Row> rows;
  int column = 0;
  const auto add_points = [&](Node values, int first_row) {
    const Node numbers = values.find("numCache");
    const NumberFormat format(numbers["formatCode"].text());
    for (const Node point : numbers ? numbers : values.find("strCache")) {
      if (point.name() != "pt") continue;
      const int number = first_row + std::clamp(point.number("idx", 0), 0, kMaxStart);
      const std::string text = point["v"].text();
      const auto value = numbers ? leading_number<double>(text) : std::nullopt;
      rows[number].cells.push_back({.text = clean_line(value ? format.show(*value, false) : text), .column = column});
    }
  };
  for (const Node kind : plot) {
    for (const Node series : kind) {
      if (series.name() != "ser" || !series["cat"]) continue;
      if (column == 0) add_points(series["cat"], 1);
      ++column;
      add_points(series["tx"], 0);
      add_points(series["val"], 1);
    }
  }
  Table table;
  for (auto& [number, row] : rows)
    table.rows.push_back({.cells = std::move(row.cells), .number = number, .header = number == 0});
  return table;
}

Node placeholder_of(Node shape) { return shape["nvSpPr"]["nvPr"]["ph"]; }

bool is_title(Node shape) {
  const std::string_view type = placeholder_of(shape).attribute("type");
  return type == "title" || type == "ctrTitle";
}

/// Shapes are read in the order that a screen reader follows.
Result<void> write_shapes(Node shapes, Node title, Package& package, const Links& links, Writer& writer) {
  for (const Node shape : shapes) {
    const Node placeholder = placeholder_of(shape);
    const std::string_view type = placeholder.attribute("type");
    if (shape == title || type == "sldNum" || type == "ftr" || type == "hdr" || type == "dt") continue;
    if (shape.name() == "sp") write_text(shape["txBody"], placeholder && type.empty(), writer);
    if (shape.name() == "grpSp") VOUCH_TRY(write_shapes(shape, title, package, links, writer));
    if (shape.name() == "AlternateContent") VOUCH_TRY(write_shapes(shape["Choice"], title, package, links, writer));

    const Node graphic = shape["graphic"]["graphicData"];
    if (graphic["tbl"]) write_table(table_of(graphic["tbl"]), writer);
    const Tree chart = VOUCH_TRY(package.tree(links.with_id(graphic["chart"].attribute("id"))));
    writer.paragraph(line_of(chart.root()["chart"]["title"].find("rich")));
    write_table(table_of_chart(chart.root()["chart"]["plotArea"]), writer);
    VOUCH_TRY(package.each(links.with_id(graphic["relIds"].attribute("dm")), {"p"},
                           [&](Node paragraph) { writer.item("- ", text_of(paragraph), 0); }));
  }
  return {};
}

Result<void> write_slide(Package& package, const std::string& part, int number, Writer& writer) {
  const Tree slide = VOUCH_TRY(package.tree(part));
  if (slide.root().has_attribute("show") && !is_true(slide.root().attribute("show"))) return {};
  const Links links = VOUCH_TRY(package.links(part));
  const Node shapes = slide.root()["cSld"]["spTree"];
  writer.set_place(std::format("slide {}", number));

  // A slide without a title takes its first line, lest it be read as part of the slide before.
  const auto has_text = [](Node shape) { return !line_of(shape["txBody"]).empty(); };
  auto title = std::ranges::find_if(shapes, [&](Node shape) { return is_title(shape) && has_text(shape); });
  if (title == shapes.end()) {
    title = std::ranges::find_if(shapes, [&](Node shape) {
      const std::string line = line_of(shape["txBody"]);
      return !line.empty() && !placeholder_of(shape) && line == text_of(shape["txBody"]["p"]) && could_be_heading(line);
    });
  }
  const std::string heading = line_of((*title)["txBody"]);
  if (!heading.empty() || shapes.find("t"))
    writer.heading(heading.empty() ? std::format("Slide {}", number) : heading, 1);
  VOUCH_TRY(write_shapes(shapes, *title, package, links, writer));

  return package.each(links.of_kind("notesSlide"), {"sp"}, [&](Node shape) {
    if (placeholder_of(shape).attribute("type") == "body") write_text(shape["txBody"], false, writer);
  });
}

}  // namespace

Result<void> write_pptx(Package& package, const std::string& part, Writer& writer, Problems& /*problems*/) {
  const Links links = VOUCH_TRY(package.links(part));
  const Tree presentation = VOUCH_TRY(package.tree(part));
  int number = 0;
  for (const Node slide : presentation.root()["sldIdLst"]) {
    if (slide.name() != "sldId") continue;
    VOUCH_TRY(check_pages(++number));
    VOUCH_TRY(write_slide(package, links.with_id(slide.prefixed_attribute("id")), number, writer));
  }
  return {};
}

}  // namespace vouch::formats
