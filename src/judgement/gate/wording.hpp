#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/terms.hpp"

namespace vouch::gate {

/// A word of a question that carries meaning.
struct Word {
  std::string text;                ///< Folded.
  std::vector<std::string> terms;  ///< One, or the pairs of characters of a Chinese word.
  bool name = false;               ///< Capitalised inside a sentence.
  bool code = false;               ///< Letters and digits together, or a lone capital: "E210", the S of S级.
  bool number = false;
  bool chinese = false;
  bool focus = false;         ///< It is what a follow-up changed, and counts for more.
  bool follows_word = false;  ///< It stands right after the word before it in the list.
  float rarity = 1;           ///< In the library: near 0 if every passage has it, and 1 if none has.

  /// From 0 to 1. A Chinese word gets some credit for its characters.
  float share_in(const text::TermSet& terms_of_text) const;
};

std::vector<Word> content_words(std::string_view question);

/// The share of the words, weighed by rarity, that a text has. 0 if there are none.
float coverage(std::span<const Word> words, const text::TermSet& terms_of_text);

/// What is asked about the subject: the words that are neither names nor in the headings. All, if there are none such.
std::vector<Word> beyond_subject(std::span<const Word> words, std::string_view headings);

std::string phrase(std::span<const Word> words);

/// Whether the text lacks a word of the question and has its opposite: "maximum" for "minimum", 境外 for 境内.
bool has_opposite(std::span<const Word> words, const text::TermSet& sentence, const text::TermSet& passage);

}  // namespace vouch::gate
