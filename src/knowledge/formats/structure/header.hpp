#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "knowledge/formats/structure/table.hpp"

// Which rows of a table are its header. Rows here have their merged cells filled in, and no blank cell.
namespace vouch::formats {

/// Those of a row's `cells` that share a column with `cell`.
std::span<const Cell> overlapping(std::span<const Cell> cells, const Cell& cell);

/// How many of the first rows are the header. Zero for a form, or a list of names and values.
std::size_t count_header_rows(std::span<const Row> rows, bool expects_header);

/// Whether `rows` open with a header of their own instead of continuing from `above`.
bool opens_another_table(std::span<const Row> rows, const Row& above);

/// The names of a table's columns.
class Header {
 public:
  explicit Header(std::span<const Row> rows);

  /// "Fixed › 4 years". A cell that is merged over several columns has all their names: "Minimum / Maximum".
  std::string path_of(const Cell& cell) const;

 private:
  std::vector<std::vector<Cell>> levels_;
};

}  // namespace vouch::formats
