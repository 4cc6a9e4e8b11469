#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "knowledge/formats/structure/table.hpp"

// A page as it is drawn. Lengths are in points, from its top left corner.
namespace vouch::formats {

struct Box {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  float width() const { return right - left; }
  float height() const { return bottom - top; }
  float center_x() const { return (left + right) / 2; }
  float center_y() const { return (top + bottom) / 2; }

  /// Below zero by the size of the gap, if they are apart.
  float overlap_x(const Box& other) const { return std::min(right, other.right) - std::max(left, other.left); }
  float overlap_y(const Box& other) const { return std::min(bottom, other.bottom) - std::max(top, other.top); }

  bool is_level_with(const Box& other) const { return overlap_y(other) > std::min(height(), other.height()) / 2; }
  bool holds_center_of(const Box& other) const {
    return other.center_x() >= left && other.center_x() <= right && other.center_y() >= top &&
           other.center_y() <= bottom;
  }

  void include(const Box& other) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
  }
};

struct Word {
  Box box;
  std::string text;  ///< Clean, and not empty.
  float weight = 1;  ///< How thick its strokes are, against the page's usual ones.
};

/// Straight lines, and the borders of shaded areas.
struct Rules {
  std::vector<Box> horizontal;
  std::vector<Box> vertical;
};

/// A table found on a page.
struct Grid {
  std::vector<float> edges;  ///< Column n lies between edges n and n + 1.
  Table table;
};

/// Words that run together on one line, or a whole table.
struct Piece {
  Box box;
  std::string text;
  std::shared_ptr<Grid> grid;

  float size = 0;  ///< Of the type.
  float weight = 1;
  float first_word_width = 0;
  std::size_t order = 0;  ///< In which the file draws it.
  bool chinese = false;
  float margin = 0;  ///< The right edge of its column, once that is known.

  bool is_bold() const { return weight > 1.22F; }
};

struct Page {
  float height = 0;
  bool scanned = false;
  std::vector<Piece> pieces;
  std::vector<Box> rules;             ///< The horizontal ones.
  std::vector<std::string> sideways;  ///< Lines that run up or down the page.
};

/// Far above any real page, and low enough to bound the work of laying one out.
inline constexpr std::size_t kMaxWordsOnPage = 50'000;

/// Groups words, in the order drawn, into pieces and ruled tables. A page whose text runs sideways is turned.
Page compose_page(std::vector<Word> words, Rules rules, float width, float height, bool scanned);

/// Removes running headers, running footers and page numbers.
void remove_furniture(std::vector<Page>& pages);

/// The page's pieces as whole lines and tables, in reading order.
std::vector<Piece> in_reading_order(const Page& page);

/// Writes the pages as paragraphs, headings and tables, which may run on from one page to the next.
void write_pages(std::vector<Page> pages, Writer& writer);

}  // namespace vouch::formats
