#pragma once

#include <string_view>
#include <vector>

#include "base/text/utf8.hpp"

namespace vouch::text {

/// The sentences of `text`, trimmed and in order. A line break always ends one; an abbreviation never does.
/// A table row is one sentence.
std::vector<Span> sentences(std::string_view text);

/// The lines that are not blank, with their indentation.
std::vector<Span> lines(std::string_view text);

/// Whether the line begins with a bullet or a number such as "2." or "（三）".
bool is_list_item(std::string_view line);

/// Whether the line begins as "Step 2" or 第二步 does.
bool is_step(std::string_view line);

/// Whether the text is one line of cells, as every format's tables are written.
bool is_table_row(std::string_view text);

}  // namespace vouch::text
