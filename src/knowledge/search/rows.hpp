#pragma once

#include <string_view>

#include "base/text/terms.hpp"

namespace vouch::search {

/// Whether a question with these terms holds the whole label of a table row, which is its first or second cell.
/// False for a passage that is not a row.
bool names_row(const text::TermSet& question, std::string_view passage);

}  // namespace vouch::search
