#include "knowledge/formats/markup/html_elements.hpp"

#include <re2/re2.h>

#include <set>

#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

using Names = std::set<std::string_view>;

const Names kBlocks = {
    "address", "article", "aside",    "blockquote", "body",   "br",     "caption", "center", "dd", "details", "div",
    "dl",      "dt",      "fieldset", "figcaption", "figure", "footer", "form",    "h1",     "h2", "h3",      "h4",
    "h5",      "h6",      "header",   "hr",         "legend", "li",     "main",    "nav",    "ol", "p",       "pre",
    "section", "summary", "table",    "tbody",      "td",     "tfoot",  "th",      "thead",  "tr", "ul"};

// Without "s": in Markdown it is more often a token or a placeholder, and would strike out all that follows.
const Names kInlines = {"a",      "abbr",   "b",   "big",  "cite", "code", "del",  "em",   "font",  "i",
                        "img",    "ins",    "kbd", "mark", "q",    "rt",   "ruby", "samp", "small", "span",
                        "strike", "strong", "sub", "sup",  "tt",   "u",    "var",  "wbr"};

const Names kUnread = {"audio",  "canvas", "datalist", "del",   "iframe", "noscript", "object",   "rp",    "rt",   "s",
                       "script", "select", "strike",   "style", "svg",    "template", "textarea", "title", "video"};

struct TextSizes {
  std::size_t all = 0;
  std::size_t linked = 0;
  int nodes_left = 2000;  ///< Enough to judge by, however deeply such elements nest.
};

void measure(Node node, bool linked, TextSizes& sizes) {
  const std::size_t size = trimmed(node.characters()).size();
  sizes.all += size;
  if (linked) sizes.linked += size;
  if (kUnread.contains(node.name())) return;
  for (const Node child : node) {
    if (--sizes.nodes_left < 0) return;
    measure(child, linked || node.name() == "a", sizes);
  }
}

bool is_labelled(Node element, const RE2& words) {
  return RE2::PartialMatch(element.attribute("class"), words) || RE2::PartialMatch(element.attribute("id"), words);
}

}  // namespace

bool is_block_element(std::string_view name) { return kBlocks.contains(name); }

bool is_known_element(std::string_view name) { return kBlocks.contains(name) || kInlines.contains(name); }

int heading_level(std::string_view name) {
  return name.size() == 2 && name[0] == 'h' && name[1] >= '1' && name[1] <= '6' ? name[1] - '0' : 0;
}

bool is_bold(Node node) {
  const std::string_view style = node.attribute("style");
  if (node.name() == "th" || node.name() == "b" || node.name() == "strong") return true;
  if (style.contains("font-weight") && (style.contains("bold") || style.contains("700"))) return true;
  bool bold = false;
  for (const Node child : node) {
    if (child.begin() == child.end() && clean_line(child.characters()).empty()) continue;
    if (!is_bold(child)) return false;
    bold = true;
  }
  return bold;
}

bool is_unread(Node element) {
  static const RE2 kHidden(R"((?i)display\s*:\s*none|visibility\s*:\s*hidden|line-through)");
  // A closed tab or a folded answer is one click from being read.
  static const RE2 kFolded("(?i)accordion|answer|collaps|faq|panel|tab-?(?:pane|content)");
  if (kUnread.contains(element.name())) return true;
  const std::string_view style = element.attribute("style");
  if (!element.has_attribute("hidden") && (style.empty() || !RE2::PartialMatch(style, kHidden))) return false;
  const std::string_view role = element.attribute("role");
  return role != "tabpanel" && role != "region" && element.attribute("hidden") != "until-found" &&
         !is_labelled(element, kFolded);
}

bool is_furniture(Node element, bool within_article) {
  static const Names kRoles = {"banner", "contentinfo", "menu", "menubar", "navigation", "search"};
  static const RE2 kAlways(
      R"((?i)(?:^| )(?:(?:site|page)[-_]?)?(?:footer|breadcrumbs?|cookie[-_]?(?:banner|bar|consent|notice)|)"
      R"(skip-link|headerlink|mw-editsection)(?: |$))");
  static const RE2 kIfLinks(R"((?i)nav|menu|side-?bar|header|foot(?:er|\b)|crumb|share|related|top-?bar|pagination)");
  const std::string_view name = element.name();
  if (name == "html" || name == "body" || name == "main") return false;
  if (name == "nav" || kRoles.contains(element.attribute("role"))) return true;
  if (!within_article && (name == "footer" || (name == "header" && !element.find("h1") && !element.find("h2")))) {
    return true;
  }
  if (is_labelled(element, kAlways)) return true;
  if (!is_block_element(name) || heading_level(name) > 0 || (name != "aside" && !is_labelled(element, kIfLinks)))
    return false;
  TextSizes sizes;
  measure(element, false, sizes);
  return sizes.nodes_left >= 0 && 10 * sizes.linked > 7 * sizes.all && !element.find("h1") && !element.find("main");
}

}  // namespace vouch::formats
