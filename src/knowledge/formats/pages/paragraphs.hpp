#pragma once

#include <cstddef>
#include <vector>

#include "knowledge/formats/pages/page.hpp"

namespace vouch::formats {

/// A paragraph, or a table whose rows know their pages.
struct Paragraph {
  Piece whole;
  Piece last_line;
  std::size_t lines = 1;
  std::size_t first_page = 0;  ///< From one.
  std::size_t last_page = 0;
  bool scanned = false;
};

/// Joins wrapped lines, and tables that go on to the next page. Each page's pieces are in reading order.
std::vector<Paragraph> join_lines(std::vector<Page> pages);

}  // namespace vouch::formats
