#include <re2/re2.h>

#include <cmath>
#include <format>
#include <map>
#include <set>

#include "knowledge/formats/pages/paragraphs.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/outline.hpp"

namespace vouch::formats {
namespace {

constexpr float kHeadingSize = 1.17F;  // Times the size of the body's type.
constexpr std::size_t kMaxHeadingLines = 3;

/// Ranks headings by the size of their type.
class Typography {
 public:
  explicit Typography(const std::vector<Paragraph>& paragraphs) {
    std::map<int, std::size_t> text_by_size;
    for (const Paragraph& paragraph : paragraphs)
      text_by_size[rounded(paragraph.whole.size)] += paragraph.whole.text.size();
    // Small print can outweigh the body, which is the largest type with a fair share of the text.
    std::size_t most = 0;
    for (const auto& [size, text] : text_by_size) most = std::max(most, text);
    for (const auto& [size, text] : text_by_size) body_ = 3 * text > most ? size : body_;
    for (const Paragraph& paragraph : paragraphs) {
      if (is_large(paragraph)) heading_sizes_.insert(rounded(paragraph.whole.size));
    }
  }

  void write(const Paragraph& paragraph, Writer& writer) {
    const Piece& text = paragraph.whole;
    const int size = rounded(text.size);
    const bool beside_last =
        text.box.is_level_with(last_.box) && text.box.left > last_.box.right && text.size < 0.8F * last_.size;
    last_ = {.box = text.box, .size = text.size};
    if (beside_last) return writer.paragraph(text.text);  // A date beside a title.
    if (division_of(text.text)) {
      division_size_ = size;
      return writer.paragraph(text.text);
    }
    // Chapters and articles rank by their wording, and nothing in smaller type may end them.
    if (is_large(paragraph) && size > division_size_ && !numbered_heading_level(text.text)) {
      const auto larger = std::distance(heading_sizes_.upper_bound(size), heading_sizes_.end());
      return writer.heading(text.text, std::min(static_cast<int>(larger) + 1, kDeepestMarkedLevel));
    }
    if (is_large(paragraph) || (text.is_bold() && is_title_like(paragraph))) return writer.bold_paragraph(text.text);
    if (text.text.starts_with("* ")) return writer.verbatim(text.text);  // In print, the mark of a note.
    if (marker_size(text.text) == 0) return writer.paragraph(text.text);
    while (!indents_.empty() &&
           (indents_.back() > text.box.left - text.size / 2 || indents_.back() < text.box.left - 5 * text.size))
      indents_.pop_back();
    writer.paragraph(text.text, static_cast<int>(indents_.size()));
    indents_.push_back(text.box.left);
  }

 private:
  static int rounded(float size) { return static_cast<int>(std::lround(size)); }

  static bool is_title_like(const Paragraph& paragraph) {
    static const RE2 kWord(R"(\p{Han}.*\p{Han}|\pL{3})");
    const std::string& text = paragraph.whole.text;
    return paragraph.lines <= kMaxHeadingLines && could_be_heading(text) && bullet_size(text) == 0 &&
           !is_lower(first_character(text)) && RE2::PartialMatch(text, kWord);
  }

  bool is_large(const Paragraph& paragraph) const {
    return paragraph.whole.size > kHeadingSize * static_cast<float>(body_) && is_title_like(paragraph);
  }

  int body_ = 0;
  std::set<int> heading_sizes_;
  int division_size_ = 0;
  Piece last_;
  std::vector<float> indents_;  ///< Of the list items that are open.
};

}  // namespace

void write_pages(std::vector<Page> pages, Writer& writer) {
  remove_furniture(pages);
  for (Page& page : pages) page.pieces = in_reading_order(page);
  std::vector<Paragraph> paragraphs = join_lines(std::move(pages));
  Typography typography(paragraphs);
  for (Paragraph& paragraph : paragraphs) {
    writer.set_scanned(paragraph.scanned);
    writer.set_place(paragraph.first_page == paragraph.last_page
                         ? std::format("page {}", paragraph.first_page)
                         : std::format("pages {}-{}", paragraph.first_page, paragraph.last_page));
    if (paragraph.whole.grid) {
      write_table(std::move(paragraph.whole.grid->table), writer);
    } else {
      typography.write(paragraph, writer);
    }
  }
}

}  // namespace vouch::formats
