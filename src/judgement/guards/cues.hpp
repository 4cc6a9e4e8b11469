#pragma once

#include <string_view>

/// What a folded sentence's wording says of its tie to the sentences before it.
namespace vouch::guards {

/// It opens with a pronoun or "however", and means nothing alone.
bool refers_back(std::string_view sentence);

/// It opens as a condition or a next step does: "if", "then", 其中.
bool carries_on(std::string_view sentence);

bool makes_exception(std::string_view sentence);

/// Weaker words than an exception's: "only", "must not", 不得.
bool sets_limit(std::string_view sentence);

/// "The above", which reaches back across a whole section.
bool speaks_of_the_above(std::string_view sentence);

/// Not counting the 不 of a question such as 能不能. It folds the text itself.
bool has_negation(std::string_view text);

/// Of a list item: it has a number or a letter, not a bullet.
bool is_numbered(std::string_view item);

}  // namespace vouch::guards
