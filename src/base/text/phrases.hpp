#pragma once

#include <cctype>
#include <optional>
#include <string_view>

#include "base/text/utf8.hpp"

namespace vouch::text {

/// The first place where `phrase` stands in `text` and is not part of a longer English word or number.
inline std::optional<Span> find_phrase(std::string_view text, std::string_view phrase) {
  const auto splits_word = [&](std::size_t at) {
    const auto in_word = [](unsigned char byte) { return std::isalnum(byte) != 0; };
    return at > 0 && at < text.size() && in_word(text[at - 1]) && in_word(text[at]);
  };
  if (phrase.empty()) return {};
  for (std::size_t at = text.find(phrase); at != std::string_view::npos; at = text.find(phrase, at + 1)) {
    if (!splits_word(at) && !splits_word(at + phrase.size())) return Span{at, at + phrase.size()};
  }
  return {};
}

}  // namespace vouch::text
