#include <re2/re2.h>

#include <format>

#include "knowledge/formats/pages/lines.hpp"
#include "knowledge/formats/problems.hpp"
#include "knowledge/formats/programs/poppler.hpp"
#include "knowledge/formats/programs/tesseract.hpp"
#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

constexpr float kUnreadShareOfPage = 0.015F;  // About three lines.
constexpr float kUsualLineHeight = 11;

/// A font without a map to Unicode yields private characters, controls, or a soup of symbols.
bool is_garbled(const TextPage& page) {
  std::size_t characters = 0;
  std::size_t symbols = 0;
  for (const Word& word : page.words) {
    characters += width_of(word.text);
    symbols +=
        std::ranges::count_if(word.text, [](char c) { return std::string_view("!\"#&'+;<=>?@[\\]^`{}~").contains(c); });
  }
  return characters + page.unmapped >= 20 && (4 * page.unmapped > characters || 3 * symbols > characters);
}

float area_of(const std::vector<Word>& words) {
  float area = 0;
  for (const Word& word : words) area += word.box.width() * word.box.height();
  return area;
}

void scale(std::vector<Word>& words, float factor) {
  for (Word& word : words)
    word.box = {word.box.left * factor, word.box.top * factor, word.box.right * factor, word.box.bottom * factor};
}

/// Programs fill in a title such as "Microsoft Word - draft3.doc" or "Untitled" by themselves.
std::string_view real_title(std::string_view title) {
  static const RE2 kAutomatic(
      R"((?i)^microsoft |^untitled|^document ?\d*$|^powerpoint |^slide \d|\.[a-z]{3,4}$|^无标题|^幻灯片)");
  return RE2::PartialMatch(title, kAutomatic) ? "" : title;
}

class PdfReader {
 public:
  PdfReader(std::string_view pdf, TextLayer& layer) : pdf_(pdf), layer_(layer) {}

  Result<void> read() {
    VOUCH_TRY(draw_pages(pdf_, layer_.pages.size(), [&](Picture picture) { add_page(picture); }));
    // OCR comes after the drawing, which has a time limit of its own.
    for (Scan& scan : scans_) {
      const Result<void> read = read_scan(scan);
      if (!read && (scan.shows_text || read.error().code != ErrorCode::kInvalid))
        problems_.add(std::format("page {}", scan.index + 1), read.error());
    }
    return {};
  }

  Result<Extraction> finish() && {
    if (layer_.lacks_font_data) {
      problems_.add("some text",
                    {ErrorCode::kUnavailable,
                     "its font is not in the file; install poppler-data, or export the PDF with its fonts"});
    }
    Writer writer;
    write_pages(std::move(pages_), writer);
    return one_document(std::move(writer).finish(real_title(layer_.title)), std::move(problems_).list());
  }

 private:
  /// A page that shows more than its text layer holds.
  struct Scan {
    std::size_t index = 0;
    float width = 0;
    float height = 0;
    bool shows_text = false;  ///< And not only a photograph or a drawing.
    std::vector<Word> words;
    Rules rules;
  };

  void add_page(Picture picture) {
    TextPage text = std::move(layer_.pages[pages_.size()]);
    picture.scale = static_cast<float>(std::max({picture.width, picture.height, 1})) / text.longer_side;
    const float width = static_cast<float>(picture.width) / picture.scale;
    const float height = static_cast<float>(picture.height) / picture.scale;
    const bool garbled = is_garbled(text);
    if (garbled) text.words.clear();
    Drawing drawing = study(picture, text.words);
    weigh_words(picture, text.words);
    const bool shows_text =
        garbled || drawing.unread_text > std::max(area_of(text.words), kUnreadShareOfPage * width * height);
    if (shows_text || (text.words.empty() && !drawing.blank)) {
      scans_.push_back({pages_.size(), width, height, shows_text, text.words, drawing.rules});
    }
    pages_.push_back(compose_page(std::move(text.words), std::move(drawing.rules), width, height, false));
  }

  Result<void> read_scan(Scan& scan) {
    VOUCH_TRY(check_ocr_installed());
    const std::string image = VOUCH_TRY(draw_page_for_ocr(pdf_, scan.index + 1));
    std::vector<ScannedPage> pages = VOUCH_TRY(recognise(image));
    if (!pages[0].words) return std::unexpected(pages[0].words.error());
    std::vector<Word>& found = *pages[0].words;
    scale(found, std::max(scan.width, scan.height) / kOcrPixels);
    const std::size_t typed = scan.words.size();
    add_missing_words(scan.words, std::move(found));
    if (scan.words.size() == typed)
      return fail(ErrorCode::kInvalid, "no text layer, and OCR found no text; use the original");
    // The rules were found before these words were known, so some are the strokes of their letters.
    for (auto* rules : {&scan.rules.horizontal, &scan.rules.vertical}) {
      std::erase_if(*rules,
                    [](const Box& rule) { return std::max(rule.width(), rule.height()) < 2.5F * kUsualLineHeight; });
    }

    pages_[scan.index] = compose_page(std::move(scan.words), std::move(scan.rules), scan.width, scan.height, true);
    return {};
  }

  std::string_view pdf_;
  TextLayer& layer_;
  std::vector<Page> pages_;
  std::vector<Scan> scans_;
  Problems problems_{"pages"};
};

}  // namespace

Result<Extraction> read_pdf(std::string_view bytes) {
  TextLayer layer = VOUCH_TRY(read_text_layer(bytes));
  PdfReader reader(bytes, layer);
  VOUCH_TRY(reader.read());
  return std::move(reader).finish();
}

// An image is a scanned page without the PDF around it.
Result<Extraction> read_image(std::string_view bytes) {
  std::vector<Page> pages;
  Problems problems("pages");
  for (ScannedPage& page : VOUCH_TRY(recognise(bytes))) {
    if (!page.words) problems.add(std::format("page {}", pages.size() + 1), page.words.error());
    std::vector<Word> words = std::move(page.words).value_or(std::vector<Word>());
    const float points = kUsualLineHeight / std::max(usual_height(words), 1.0F);
    scale(words, points);
    pages.push_back(compose_page(std::move(words), {}, page.width * points, page.height * points, true));
  }
  Writer writer;
  write_pages(std::move(pages), writer);
  return one_document(std::move(writer).finish(), std::move(problems).list());
}

}  // namespace vouch::formats
