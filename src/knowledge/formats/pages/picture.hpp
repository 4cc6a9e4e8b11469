#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "knowledge/formats/pages/page.hpp"

// What a picture of a page shows that its words do not.
namespace vouch::formats {

struct Picture {
  int width = 0;
  int height = 0;
  float scale = 1;          ///< Pixels a point.
  std::string_view pixels;  ///< Row by row, from 0 for black to 255 for white.

  int at(int x, int y) const { return static_cast<unsigned char>(pixels[static_cast<std::size_t>(y) * width + x]); }
};

struct Drawing {
  Rules rules;
  bool blank = true;
  float unread_text = 0;  ///< The area of what looks like lines of text and is not among the words.
};

Drawing study(const Picture& picture, std::span<const Word> words);

/// Sets each word's weight.
void weigh_words(const Picture& picture, std::span<Word> words);

}  // namespace vouch::formats
