#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/result.hpp"
#include "knowledge/formats/pages/picture.hpp"

// Poppler's programs, each run as a child process under limits.
namespace vouch::formats {

struct TextPage {
  float longer_side = 0;
  std::vector<Word> words;   ///< In the order drawn.
  std::size_t unmapped = 0;  ///< Characters that the font gives no meaning for.
};

struct TextLayer {
  std::string title;
  std::vector<TextPage> pages;
  bool lacks_font_data = false;  ///< Some text could be neither read nor drawn.
};

/// Invalid: locked or damaged. TooLarge: past kMaxPages.
Result<TextLayer> read_text_layer(std::string_view pdf);

/// Reads what `pdftotext -bbox` prints.
Result<TextLayer> parse_word_boxes(std::string_view output);

/// Visits a picture of each of the first `pages` pages, in order. Its scale is not set.
Result<void> draw_pages(std::string_view pdf, std::size_t pages, const std::function<void(Picture)>& visit);

/// The longer side of a page drawn for OCR: 300 dots an inch on A4.
inline constexpr int kOcrPixels = 3508;

/// An image file of the page `number`, counted from one.
Result<std::string> draw_page_for_ocr(std::string_view pdf, std::size_t number);

}  // namespace vouch::formats
