#pragma once

#include <optional>
#include <span>
#include <vector>

#include "knowledge/formats/pages/lines.hpp"

namespace vouch::formats {

/// The tables whose cells are boxed in by rules. Their words are taken out of `words`.
std::vector<Piece> take_ruled_tables(std::vector<Word>& words, const Rules& rules, bool scanned);

/// The table that these lines form by standing in columns, if they do. `rules` are the page's horizontal ones.
std::optional<Piece> aligned_table(std::span<const Line> lines, std::span<const Box> rules);

/// The index of the value nearest to `position`, in values that rise.
int nearest(const std::vector<float>& edges, float position);

}  // namespace vouch::formats
