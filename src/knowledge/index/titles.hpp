#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vouch::index {

/// The one term that stands for a whole title, so that a text which names a document can find it. Empty for a title
/// too short to be a name. A closing remark in brackets does not count.
std::string title_term(std::string_view title);

/// The title terms of every run of words in `text` that could be a title.
std::vector<std::string> possible_title_terms(std::string_view text);

}  // namespace vouch::index
