#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text/terms.hpp"

namespace vouch::text {

/// The words of `text` by ICU's dictionary, without spaces and punctuation.
std::vector<Span> words(std::string_view text);

/// Whether a folded word only holds a question together: "the", "how", "please", 的, 怎么, 请问.
bool is_function_word(std::string_view word);

/// A term that says what a question is about.
struct KeyTerm {
  std::string text;
  TermKind kind = TermKind::kWord;
  bool bridges_words = false;  ///< A pair of characters from two words: it helps to find text, but means nothing.

  bool operator==(const KeyTerm&) const = default;
};

/// The distinct terms of a question, in order, less those of its function words.
std::vector<KeyTerm> key_terms(std::string_view question);

}  // namespace vouch::text
