#pragma once

#include <span>
#include <vector>

#include "knowledge/formats/pages/page.hpp"

namespace vouch::formats {

/// Joins the words that are drawn one after another and stand close together.
std::vector<Piece> join_words(std::span<const Word> words, bool scanned);

/// Pieces that are level with each other, from left to right.
using Line = std::vector<Piece>;

/// From top to bottom.
std::vector<Line> into_lines(std::vector<Piece> pieces);

Piece joined(std::span<const Piece> line);

/// The pieces' text, read line by line as one wrapped paragraph, without leaders of dots.
Piece as_paragraph(std::vector<Piece> pieces);

/// Of pieces that are not empty.
Box bounds(std::span<const Piece> pieces);

/// Appends those of `more` that lie where `words` has none.
void add_missing_words(std::vector<Word>& words, std::vector<Word> more);

float usual_height(std::span<const Word> words);

/// Zero if there are no values.
float median(std::vector<float> values);

}  // namespace vouch::formats
