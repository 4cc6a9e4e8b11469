#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "base/text/utf8.hpp"

namespace vouch::text {

/// Raised whenever the terms of some text change, so that stored indexes are rebuilt.
constexpr int kTermsVersion = 1;

enum class TermKind : std::uint8_t {
  kWord,       ///< An English stem, or a word of another spaced script.
  kNumber,     ///< In digits, however it was written, without thousands separators.
  kCode,       ///< Letters and digits with their hyphens removed: "ab-12" is also "ab12".
  kCharacter,  ///< One Chinese character.
  kPair,       ///< Two neighbouring Chinese characters, which finds words without knowing where they end.
};

struct Term {
  std::string_view text;  ///< Valid only during the visit.
  TermKind kind;
  Span span;
};

/// Visits the terms of text that has been through `fold`. Terms overlap: a code's parts are terms too.
void for_each_term(std::string_view folded, const std::function<void(const Term&)>& visit);

using TermSet = std::unordered_set<std::string>;

/// The terms of any text.
TermSet terms_of(std::string_view text);

}  // namespace vouch::text
