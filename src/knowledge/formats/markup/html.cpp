#include "knowledge/formats/markup/html.hpp"

#include <libxml/HTMLparser.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "knowledge/formats/decode.hpp"
#include "knowledge/formats/markup/html_elements.hpp"
#include "knowledge/formats/markup/html_table.hpp"
#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/numerals.hpp"

namespace vouch::formats {
namespace {

constexpr std::size_t kMaxAttributes = 100;
constexpr int kMaxListStart = 1'000'000'000;

auto new_parser() {
  return std::unique_ptr<htmlParserCtxt, decltype(&htmlFreeParserCtxt)>(htmlNewParserCtxt(), htmlFreeParserCtxt);
}

/// The library takes quadratic time to attach an element's attributes, so it is given only the first few.
void start_element(void* parser, const xmlChar* name, const xmlChar** attributes) {
  std::vector<const xmlChar*> kept;
  for (std::size_t i = 0; attributes != nullptr && i < 2 * kMaxAttributes && attributes[i] != nullptr; i += 2) {
    kept.insert(kept.end(), {attributes[i], attributes[i + 1]});
  }
  kept.insert(kept.end(), 2, nullptr);
  static const startElementSAXFunc kBuild = xmlCtxtGetSaxHandler(new_parser().get())->startElement;
  kBuild(parser, name, kept.data());
}

Result<Tree> parse_html(std::string_view html) {
  constexpr int kOptions = HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC |
                           HTML_PARSE_HUGE | HTML_PARSE_COMPACT;
  const auto parser = new_parser();
  xmlCtxtGetSaxHandler(parser.get())->startElement = start_element;
  Tree tree(htmlCtxtReadMemory(parser.get(), html.data(), static_cast<int>(html.size()), nullptr, "UTF-8", kOptions));
  if (xmlCtxtIsStopped(parser.get()) != 0) {
    return fail(ErrorCode::kTooLarge, "its elements are nested over the limit of 2,048 deep; close the open tags");
  }
  return tree;
}

std::string_view list_style(Node list) {
  static const std::map<std::string_view, std::string_view> kStyles = {
      {"a", "lowerLetter"}, {"A", "upperLetter"}, {"i", "lowerRoman"}, {"I", "upperRoman"}};
  const auto style = kStyles.find(list.attribute("type"));
  return style == kStyles.end() ? "decimal" : style->second;
}

class PageReader {
 public:
  PageReader(HtmlSource source, Writer& writer) : source_(source), writer_(writer) {}

  void read(Node node) {
    line_ += node.characters();
    const std::string_view name = node.name();
    if (name.empty() || is_unread(node)) return;
    if (source_ == HtmlSource::kWebPage && is_furniture(node, articles_open_ > 0)) return;
    if (name == "sup") return append_superscript(line_, node.text());
    if (!is_block_element(name)) return read_children(node);

    end_line();
    if (heading_level(name) > 0 && !node.find("p") && !node.find("table")) {
      const int outer = std::exchange(heading_, heading_level(name));
      read_children(node);
      heading_ = outer;
      if (outer == 0) writer_.heading(std::exchange(line_, ""), heading_level(name));
    } else if (name == "ul" || name == "ol") {
      read_list(node);
    } else if (name == "li") {
      read_item(node);
    } else if (name == "p" && marker_.empty() && heading_ == 0 && is_bold(node) && !node.find("br") &&
               !node.find("table")) {
      writer_.bold_paragraph(html_line(node));
    } else if (name == "pre") {
      read_preformatted(node);
    } else if (name != "table" || !read_table(node)) {
      const int opened = name == "article" || name == "main" || name == "section" || name == "blockquote" ? 1 : 0;
      articles_open_ += opened;
      read_children(node);
      articles_open_ -= opened;
    }
    end_line();
  }

  void read_children(Node parent) {
    for (const Node child : parent) read(child);
  }

  void end_line() {
    if (heading_ > 0) {
      line_ += ' ';
      return;
    }
    const std::string line = clean_line(std::exchange(line_, ""));
    if (line.empty()) return;
    if (marker_.empty()) {
      writer_.paragraph(line, lists_open_);
    } else {
      writer_.item(std::exchange(marker_, ""), line, lists_open_ - 1);
    }
  }

 private:
  struct List {
    std::string_view style;  ///< Empty for bullets.
    int next = 1;
  };

  void read_list(Node list) {
    const List outer =
        std::exchange(list_, {.style = list.name() == "ol" ? list_style(list) : "", .next = list.number("start", 1)});
    ++lists_open_;
    read_children(list);
    end_line();
    --lists_open_;
    list_ = outer;
  }

  void read_item(Node item) {
    const int number = std::min(item.number("value", list_.next), kMaxListStart);
    list_.next = number + 1;
    marker_ = list_.style.empty() ? "- " : numeral(number, list_.style) + ". ";
    read_children(item);
    end_line();
    marker_.clear();
  }

  void read_preformatted(Node pre) {
    if (pre["br"]) return read_children(pre);
    const std::string text = pre.text();
    for (std::string_view rest = text; !rest.empty();) {
      if (pre["code"]) {
        writer_.verbatim(take_line(rest));
      } else {
        writer_.paragraph(take_line(rest));
      }
    }
  }

  bool read_table(Node element) {
    std::optional<Table> table = html_table(element);
    if (!table) return false;
    writer_.paragraph(html_line(element["caption"]));
    write_table(*std::move(table), writer_);
    return true;
  }

  HtmlSource source_;
  Writer& writer_;
  std::string line_;
  std::string marker_;  ///< Of the list item whose first line is being gathered.
  List list_;
  int heading_ = 0;  ///< The level of the heading being gathered.
  int lists_open_ = 0;
  int articles_open_ = 0;
};

}  // namespace

Result<Extracted> read_html_text(std::string_view html, HtmlSource source) {
  const Tree tree = VOUCH_TRY(parse_html(html));
  Writer writer;
  PageReader reader(source, writer);
  reader.read_children(tree.top());
  reader.end_line();
  return std::move(writer).finish(tree.root()["head"]["title"].text());
}

Result<Extraction> read_html(std::string_view bytes) {
  VOUCH_TRY(check_size("an HTML file", bytes.size(), kMaxMarkupBytes));
  return one_document(read_html_text(VOUCH_TRY(decode(bytes)), HtmlSource::kWebPage));
}

}  // namespace vouch::formats
