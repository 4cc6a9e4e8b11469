#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "knowledge/formats/structure/writer.hpp"

namespace vouch::formats {

/// As in Excel. A reader keeps columns and widths below it.
inline constexpr int kMaxColumns = 16384;

struct Cell {
  std::string text;  ///< A clean line.
  int column = 0;
  int width = 1;            ///< Columns that it is merged over.
  int height = 1;           ///< Rows that it is merged over, counted by their numbers.
  bool emphasised = false;  ///< Bold, or marked as a header.

  int end() const { return column + width; }
};

struct Row {
  std::vector<Cell> cells;  ///< From left to right. Blank and covered cells may be left out.
  int number = 0;           ///< Rises down the table; a number left out is a blank row.
  bool header = false;      ///< The format says that this row is a header.
  std::string place;        ///< Empty to keep the writer's place.
};

/// Any format's grid.
struct Table {
  std::vector<Row> rows;
  bool expects_header = false;  ///< Tables of this format nearly always have one, as in CSV.
  bool detached = false;        ///< The text written before it does not stand above it, so is not its title.
};

/// Writes each row so that it reads alone: "Title — Header: value | Group › Header: value". The title is taken from
/// the lines just above the header, in the grid or in the writer. A grid may hold several tables, one below another.
void write_table(Table table, Writer& writer);

/// A number with its sign, currency or unit, or a date. A bare year is not one, since years head columns.
bool is_figure(std::string_view text);

}  // namespace vouch::formats
