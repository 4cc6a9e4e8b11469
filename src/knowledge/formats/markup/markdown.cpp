#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <vector>

#include "knowledge/formats/decode.hpp"
#include "knowledge/formats/markup/front_matter.hpp"
#include "knowledge/formats/markup/html.hpp"
#include "knowledge/formats/markup/html_elements.hpp"
#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/outline.hpp"

// Its own header includes a file that is not installed.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace vouch::formats {
namespace {

constexpr std::size_t kMaxTableColumns = 500;
constexpr std::size_t kMaxPaddedCells = 1'000'000;

// One tilde is a range, as in 3~5天.
constexpr int kOptions = CMARK_OPT_UNSAFE | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE;

template <typename T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, decltype([](T* owned) { Free(owned); })>;

std::string_view literal_of(cmark_node* node) {
  const char* literal = cmark_node_get_literal(node);
  return literal == nullptr ? "" : literal;
}

cmark_node* new_leaf(cmark_node_type type, const std::string& literal) {
  cmark_node* leaf = cmark_node_new(type);
  cmark_node_set_literal(leaf, literal.c_str());
  return leaf;
}

void replace(cmark_node* node, cmark_node* with) {
  cmark_node_replace(node, with);
  cmark_node_free(node);
}

/// Keeps what CommonMark would take for markup and the author did not mean so, and the other way round.
void read_as_meant(cmark_node* node) {
  static const RE2 kTag("^</?([A-Za-z][A-Za-z0-9-]*)");
  // Bold that ends in Chinese punctuation is not bold to CommonMark.
  static const RE2 kBold(R"(\*\*([^*\s][^*]*[：，。；！？）」”》】]|[（「“《【][^*]+)\*\*)");
  std::string literal(literal_of(node));
  std::string tag;
  switch (cmark_node_get_type(node)) {
    case CMARK_NODE_HTML_INLINE:  // "Dear <name>"
      if (RE2::PartialMatch(literal, kTag, &tag) && !is_known_element(lower_case(tag))) {
        replace(node, new_leaf(CMARK_NODE_TEXT, literal));
      }
      break;
    case CMARK_NODE_EMPH:  // "2*3*4"
      if (is_digit(last_character(literal_of(cmark_node_previous(node))))) {
        cmark_node_prepend_child(node, new_leaf(CMARK_NODE_TEXT, "*"));
        cmark_node_append_child(node, new_leaf(CMARK_NODE_TEXT, "*"));
      }
      break;
    case CMARK_NODE_SOFTBREAK: {  // Articles and "（一）" items on lines of their own.
      cmark_node* next = cmark_node_next(node);
      if (cmark_node_get_type(next) == CMARK_NODE_STRONG) next = cmark_node_first_child(next);
      if (starts_block(clean_line(literal_of(next)))) replace(node, cmark_node_new(CMARK_NODE_LINEBREAK));
      break;
    }
    case CMARK_NODE_TEXT:
      if (literal.contains("**") && RE2::GlobalReplace(&literal, kBold, "\\1") > 0) {
        cmark_node_set_literal(node, literal.c_str());
      }
      break;
    default:
      break;
  }
}

/// The library pads every short row of a table to the header's width, with no limit of its own.
Result<void> check_tables(std::string_view markdown) {
  std::size_t cells_left = markdown.size() + kMaxPaddedCells;
  std::size_t columns = 0;
  while (!markdown.empty()) {
    const std::string_view line = trimmed(take_line(markdown));
    const auto bars = static_cast<std::size_t>(std::ranges::count(line, '|'));
    if (line.empty()) columns = 0;
    if (line.contains('-') && line.find_first_not_of("|-:> \t") == std::string_view::npos)
      columns = std::max(columns, bars);
    if (columns > cells_left || (columns > 0 && bars > kMaxTableColumns + 1)) {
      return fail(ErrorCode::kTooLarge,
                  "a table is over the limit of 500 columns or a million missing cells; save it as CSV");
    }
    cells_left -= columns;
  }
  return {};
}

std::string to_html(std::string_view markdown) {
  // The library keeps its extensions' special characters in a global table while it parses.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  cmark_gfm_core_extensions_ensure_registered();
  const Owned<cmark_parser, cmark_parser_free> parser(cmark_parser_new(kOptions));
  for (const char* name : {"table", "strikethrough"}) {
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
  }
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const Owned<cmark_node, cmark_node_free> root(cmark_parser_finish(parser.get()));

  std::vector<cmark_node*> nodes;
  const Owned<cmark_iter, cmark_iter_free> walk(cmark_iter_new(root.get()));
  for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    if (event == CMARK_EVENT_ENTER) nodes.push_back(cmark_iter_get_node(walk.get()));
  }
  for (cmark_node* node : nodes) read_as_meant(node);

  const std::unique_ptr<char, decltype(&std::free)> html(
      cmark_render_html(root.get(), kOptions, cmark_parser_get_syntax_extensions(parser.get())), std::free);
  return html.get();
}

}  // namespace

// Markdown may hold any HTML, so it is read by way of HTML.
Result<Extraction> read_markdown(std::string_view bytes) {
  VOUCH_TRY(check_size("a Markdown file", bytes.size(), kMaxMarkdownBytes));
  const std::string text = VOUCH_TRY(decode(bytes));
  std::string_view body = text;
  Properties properties = VOUCH_TRY(take_front_matter(body));
  VOUCH_TRY(check_tables(body));
  Extracted document = VOUCH_TRY(read_html_text(to_html(body), HtmlSource::kMarkdown));
  if (const auto title = properties.find("title"); title != properties.end() && !title->second.empty()) {
    document.title = title->second.front();
  }
  document.properties = std::move(properties);
  return one_document(std::move(document));
}

}  // namespace vouch::formats
