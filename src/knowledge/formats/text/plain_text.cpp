#include "knowledge/formats/text/plain_text.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "knowledge/formats/decode.hpp"
#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/outline.hpp"

namespace vouch::formats {
namespace {

// Text is wrapped by hand or by a program at between these many columns.
constexpr std::size_t kNarrowestWrap = 36;
constexpr std::size_t kNarrowestEnglishWrap = 60;
constexpr std::size_t kWidestWrap = 132;

int indent_of(std::string_view line) {
  int indent = 0;
  for (std::size_t at = 0; at < line.size();) {
    const char32_t character = next_character(line, at);
    if (character != ' ' && character != '\t' && character != U'\u3000') break;
    indent += character == ' ' ? 1 : 2;
  }
  return indent;
}

/// 2 for "## Fees", and zero for a line that is not such a heading.
int hash_level(std::string_view line) {
  const std::size_t hashes = line.find_first_not_of('#');
  return hashes <= 6 && line[hashes] == ' ' ? static_cast<int>(hashes) : 0;
}

/// A row of "=" or "-", which underlines a heading or only divides.
bool is_rule(std::string_view line) { return line.size() >= 3 && line.find_first_not_of("=-_*") == line.npos; }

/// Gives each block to the writer, and works out how deep list items are from their indents.
class BlockSink {
 public:
  explicit BlockSink(Writer& writer) : writer_(writer) {}

  void write(std::string_view text, int indent) {
    if (text.empty()) return;
    if (const int level = hash_level(text); level > 0) {
      writer_.heading(text.substr(level), level);
      indents_.clear();
      return;
    }
    while (!indents_.empty() && indents_.back() >= indent) indents_.pop_back();
    writer_.paragraph(text, static_cast<int>(indents_.size()));
    if (!writer_.blocks().empty() && writer_.blocks().back().kind == Block::Kind::kListItem) indents_.push_back(indent);
  }

 private:
  Writer& writer_;
  std::vector<int> indents_;  ///< Of the list items that are open.
};

/// The width that all but a few lines keep within.
std::size_t usual_width(std::string_view text) {
  std::vector<std::size_t> widths;
  while (!text.empty()) {
    if (const auto line = take_line(text); !trimmed(line).empty()) widths.push_back(width_of(line));
  }
  if (widths.empty()) return 0;
  const auto usual = widths.end() - 1 - std::ssize(widths) / 10;
  std::ranges::nth_element(widths, usual);
  return *usual;
}

struct Line {
  std::string text;
  int indent = 0;
  std::size_t width = 0;
};

bool continues(const Line& above, const Line& line, std::size_t wrap) {
  static const RE2 kField(R"(^(?:[A-Za-z][\w ]{0,24}: |\p{Han}{1,8}：))");
  if (above.text.empty() || line.text.empty() || hash_level(above.text) > 0 || hash_level(line.text) > 0) return false;
  if (starts_block(line.text) || ends_with_any(above.text, U"。！？；：:")) return false;
  if (const auto division = division_of(above.text); division && division->heading_size == above.text.size()) {
    return false;
  }
  if (ends_with_any(above.text, U",，、")) return true;
  if (RE2::PartialMatch(line.text, kField) || (line.indent > above.indent && marker_size(above.text) == 0))
    return false;

  const char32_t first = first_character(line.text);
  if (is_lower(first) && above.width >= kNarrowestWrap && !ends_sentence(above.text)) return true;
  const std::size_t next_word = is_wide(first) ? 2 : std::min(line.text.find(' '), line.text.size()) + 1;
  const bool chinese = is_wide(first) || is_wide(last_character(above.text));
  return wrap >= (chinese ? kNarrowestWrap : kNarrowestEnglishWrap) && wrap <= kWidestWrap &&
         10 * (above.width + next_word) > 9 * wrap;
}

void write_wrapped(std::string_view text, Writer& writer) {
  const std::size_t wrap = usual_width(text);
  BlockSink sink(writer);
  Line block;
  Line above;
  while (!text.empty()) {
    const std::string_view raw = take_line(text);
    Line line{.text = clean_line(raw), .indent = indent_of(raw), .width = width_of(raw)};
    if (is_rule(line.text)) {
      if (block.text == above.text && could_be_heading(block.text)) {
        writer.heading(std::exchange(block.text, ""), line.text[0] == '=' ? 1 : 2);
      }
      line = {};
    }
    if (continues(above, line, wrap)) {
      join_wrapped(block.text, line.text);
    } else {
      sink.write(block.text, block.indent);
      block = line;
    }
    above = std::move(line);
  }
  sink.write(block.text, block.indent);
}

}  // namespace

void write_lines(std::string_view text, Writer& writer) {
  BlockSink sink(writer);
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    sink.write(trimmed(line), indent_of(line));
  }
}

Result<Extraction> read_text(std::string_view bytes) {
  Writer writer;
  write_wrapped(VOUCH_TRY(decode(bytes)), writer);
  return one_document(std::move(writer).finish());
}

}  // namespace vouch::formats
