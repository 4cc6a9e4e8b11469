#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <vector>

#include "knowledge/formats/office/office.hpp"
#include "knowledge/formats/office/word_styles.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/numerals.hpp"
#include "knowledge/formats/structure/outline.hpp"
#include "knowledge/formats/structure/table.hpp"

namespace vouch::formats {
namespace {

/// The children of that name, also where content controls and the like wrap them.
void gather(Node parent, std::string_view name, std::vector<Node>& found) {
  for (const Node child : parent) {
    if (child.name() == name) {
      found.push_back(child);
    } else if (child.name() == "sdt" || child.name() == "sdtContent" || child.name() == "customXml") {
      gather(child, name, found);
    }
  }
}

std::vector<Node> children(Node parent, std::string_view name) {
  std::vector<Node> found;
  gather(parent, name, found);
  return found;
}

/// Of two renderings of one thing, the first.
Node first_choice(Node alternatives) {
  return alternatives["Choice"] ? alternatives["Choice"] : alternatives["Fallback"];
}

/// The few characters of the Symbol and Wingdings fonts that carry meaning: ticked and empty boxes, and comparisons.
std::string_view symbol_of(Node symbol) {
  static const std::map<std::string, std::string_view> kSymbols = {
      {"symbol a3", "≤"},     {"symbol b1", "±"},    {"symbol b3", "≥"},      {"symbol b4", "×"},
      {"wingdings 6f", "☐"},  {"wingdings a8", "☐"}, {"wingdings fb", "✗"},   {"wingdings fc", "✓"},
      {"wingdings fd", "☒"},  {"wingdings fe", "☑"}, {"wingdings 2 50", "✓"}, {"wingdings 2 52", "☑"},
      {"wingdings 2 a3", "☐"}};
  const std::string code = lower_case(symbol.attribute("char"));
  const auto found =
      kSymbols.find(lower_case(symbol.attribute("font")) + " " + code.substr(std::min<std::size_t>(code.size(), 2)));
  return found == kSymbols.end() ? " " : found->second;
}

/// What stands before and after a part of an equation, to write it on one line.
std::pair<std::string_view, std::string_view> equation_marks(std::string_view name) {
  if (name == "num") return {"(", ")/"};
  if (name == "den" || name == "d") return {"(", ")"};
  if (name == "rad") return {"√(", ")"};
  return {name == "sup" ? "^" : "", ""};
}

class WordReader {
 public:
  WordReader(Node styles, Node numbering, Node footnotes, Node endnotes)
      : styles_(styles), numbering_(numbering, styles_) {
    for (const Node notes : {footnotes, endnotes}) {
      for (const Node note : notes)
        notes_.emplace(std::pair(std::string(note.name()) + "Reference", note.number("id", 0)), note);
    }
  }

  void read(Node node, Writer& writer) {
    const std::string_view name = node.name();
    if (name == "p") {
      read_paragraph(node, writer);
    } else if (name == "tbl") {
      read_table(node, writer);
    } else if (name != "del" && name != "moveFrom") {
      for (const Node child : name == "AlternateContent" ? first_choice(node) : node) read(child, writer);
    }
  }

 private:
  struct Paragraph {
    std::string_view style;
    std::vector<std::string> lines{1};
    bool bold = true;
    std::vector<Node> attached;  ///< Text boxes and notes, which are read right after it.
  };

  bool has_effect(Node properties, std::string_view paragraph_style, std::string_view effect) const {
    if (properties[effect]) return is_on(properties[effect]);
    const auto pick = [&](Node style) { return style["rPr"][effect]; };
    const Node of_run = styles_.inherited(properties["rStyle"].attribute("val"), pick);
    return is_on(of_run ? of_run : styles_.inherited(paragraph_style, pick));
  }

  void read_inline(Node node, Node run, Paragraph& paragraph) {
    const std::string_view name = node.name();
    std::string& line = paragraph.lines.back();
    if (name == "t") {
      std::string text = node.text();
      // Word draws this character as a hyphen; its own optional hyphen is an element.
      static const RE2 kSoftHyphen("\u00AD");
      RE2::GlobalReplace(&text, kSoftHyphen, "-");
      if (run["vertAlign"].attribute("val") == "superscript") return append_superscript(line, text);
      line += text;
      paragraph.bold = paragraph.bold && (trimmed(text).empty() || has_effect(run, paragraph.style, "b"));
    } else if (name == "br" || name == "cr") {
      paragraph.lines.emplace_back();
    } else if (name == "tab" || name == "ptab") {
      line += ' ';
    } else if (name == "noBreakHyphen") {
      line += '-';
    } else if (name == "sym") {
      line += symbol_of(node);
    } else if (name == "txbxContent") {
      paragraph.attached.push_back(node);
    } else if (name.ends_with("noteReference")) {
      // Each note is read once, so notes that refer to each other cannot loop.
      const auto note = notes_.extract(std::pair(std::string(name), node.number("id", 0)));
      if (note && !in_note_) paragraph.attached.push_back(note.mapped());
    } else if (name != "del" && name != "moveFrom" && name != "pPr" && name != "rt") {
      if (name == "r") run = node["rPr"];
      const auto has = [&](std::string_view effect) { return has_effect(run, paragraph.style, effect); };
      if (name == "r" && (has("vanish") || has("strike") || has("dstrike"))) return;
      const auto [before, after] = equation_marks(name);
      line += before;
      for (const Node child : name == "AlternateContent" ? first_choice(node) : node)
        read_inline(child, run, paragraph);
      paragraph.lines.back() += after;
    }
  }

  int heading_level(Node properties, std::string_view style) const {
    Node outline = properties["outlineLvl"];
    if (!outline) outline = styles_.inherited(style, [](Node found) { return found["pPr"]["outlineLvl"]; });
    const std::string name = styles_.name_of(style);
    int level = name == "title" ? 1 : 0;
    if (name.starts_with("heading ")) level = leading_number(name.substr(name.find(' ') + 1)).value_or(0);
    if (outline) level = std::min(outline.number("val", 0), kDeepestMarkedLevel) + 1;
    if (level < 1 || level > kDeepestMarkedLevel) return 0;
    return name != "title" && has_title_ ? std::min(level + 1, kDeepestMarkedLevel) : level;
  }

  /// The marker, and the level in the list.
  std::pair<std::string, int> number(Node properties, std::string_view style) {
    const auto setting = [&](std::string_view name) {
      const Node direct = properties["numPr"][name];
      return direct ? direct : styles_.inherited(style, [&](Node found) { return found["pPr"]["numPr"][name]; });
    };
    const std::string_view list = setting("numId").attribute("val");
    const int level = setting("ilvl").number("val", numbering_.level_of_style(list, style));
    return {numbering_.next_marker(list, level), level};
  }

  void read_paragraph(Node node, Writer& writer) {
    const Node properties = node["pPr"];
    Paragraph paragraph{.style = properties["pStyle"].attribute("val")};
    read_inline(node, {}, paragraph);
    std::erase_if(paragraph.lines, [](const std::string& line) { return clean_line(line).empty(); });
    const bool deleted = properties["rPr"]["del"] || properties["rPr"]["moveFrom"];
    const auto [marker, depth] =
        deleted && paragraph.lines.empty() ? std::pair<std::string, int>() : number(properties, paragraph.style);

    if (!paragraph.lines.empty()) {
      all_bold_ = all_bold_ && paragraph.bold;
      write_paragraph(paragraph, heading_level(properties, paragraph.style), marker, depth, writer);
    }
    for (const Node attached : paragraph.attached) {
      const bool outer = std::exchange(in_note_, in_note_ || attached.name() != "txbxContent");
      read(attached, writer);
      in_note_ = outer;
    }
  }

  void write_paragraph(const Paragraph& paragraph, int level, const std::string& marker, int depth, Writer& writer) {
    const std::string style = styles_.name_of(paragraph.style);
    has_title_ = has_title_ || style == "title";
    std::string whole = marker;
    for (const std::string& line : paragraph.lines) join_wrapped(whole, line);
    if (style.starts_with("toc ")) return writer.verbatim(whole);
    // Authors also give outline levels to whole paragraphs, for the sake of their numbering.
    if (level > 0 && !(ends_sentence(whole) && width_of(whole) > kWidestQuestion)) return writer.heading(whole, level);
    if (paragraph.bold && marker != "- " && paragraph.lines.size() == 1) return writer.bold_paragraph(whole);
    for (const std::string& line : paragraph.lines) {
      if (!marker.empty() && &line == paragraph.lines.data()) {
        writer.item(marker, line, depth);
      } else {
        writer.paragraph(line);
      }
    }
  }

  Cell read_cell(Node node, int column) {
    Writer content;
    const bool outer = std::exchange(all_bold_, true);
    read(node, content);
    Cell cell{.column = column, .width = std::clamp(node["tcPr"]["gridSpan"].number("val", 1), 1, kMaxColumns)};
    for (const Block& block : content.blocks()) cell.text += block.text + " ";
    cell.text = clean_line(cell.text);
    cell.emphasised = std::exchange(all_bold_, outer);
    return cell;
  }

  void read_table(Node node, Writer& writer) {
    std::vector<Node> rows = children(node, "tr");
    std::erase_if(rows, [](Node row) { return static_cast<bool>(row["trPr"]["del"]); });
    if (std::ranges::all_of(rows, [](Node row) { return children(row, "tc").size() <= 1; })) {
      for (const Node row : rows) read(row, writer);  // A frame around running text.
      return;
    }
    Table table;
    std::map<int, std::pair<std::size_t, std::size_t>> last_in_column;  // The row and cell that a merge would extend.
    for (const Node source : rows) {
      Row& row = table.rows.emplace_back(
          Row{.number = static_cast<int>(table.rows.size()), .header = is_on(source["trPr"]["tblHeader"])});
      int column = std::clamp(source["trPr"]["gridBefore"].number("val", 0), 0, kMaxColumns);
      for (const Node cell_node : children(source, "tc")) {
        Cell cell = read_cell(cell_node, column);
        column = std::min(cell.end(), kMaxColumns);
        const auto continues = [&](std::string_view merge) {
          return cell_node["tcPr"][merge] && cell_node["tcPr"][merge].attribute("val") != "restart" &&
                 cell.text.empty();
        };
        if (const auto above = last_in_column.find(cell.column); continues("vMerge") && above != last_in_column.end()) {
          Row& first = table.rows[above->second.first];
          first.cells[above->second.second].height = row.number - first.number + 1;
        } else if (continues("hMerge") && !row.cells.empty()) {
          row.cells.back().width = column - row.cells.back().column;
        } else {
          last_in_column[cell.column] = {table.rows.size() - 1, row.cells.size()};
          row.cells.push_back(std::move(cell));
        }
      }
    }
    write_table(std::move(table), writer);
  }

  static constexpr std::size_t kWidestQuestion = 100;

  WordStyles styles_;
  WordNumbering numbering_;
  std::map<std::pair<std::string, int>, Node> notes_;  ///< By the name and id of the element that refers to each.
  bool has_title_ = false;
  bool in_note_ = false;
  bool all_bold_ = true;  ///< Of the cell being read.
};

}  // namespace

Result<void> write_docx(Package& package, const std::string& part, Writer& writer, Problems& problems) {
  const Links links = VOUCH_TRY(package.links(part));
  const Tree styles = VOUCH_TRY(package.tree(links.of_kind("styles")));
  const Tree numbering = VOUCH_TRY(package.tree(links.of_kind("numbering")));
  const Tree footnotes = VOUCH_TRY(package.tree(links.of_kind("footnotes")));
  const Tree endnotes = VOUCH_TRY(package.tree(links.of_kind("endnotes")));
  if (!links.of_kind("aFChunk").empty()) {
    problems.add("an inserted file", {ErrorCode::kInvalid, "is not yet part of the text; open it in Word and save it"});
  }
  WordReader reader(styles.root(), numbering.root(), footnotes.root(), endnotes.root());
  return package.each(part, {"p", "tbl", "AlternateContent"}, [&](Node block) { reader.read(block, writer); });
}

}  // namespace vouch::formats
