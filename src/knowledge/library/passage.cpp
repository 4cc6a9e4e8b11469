#include "knowledge/library/passage.hpp"

namespace vouch::library {

std::string in_context(std::string_view title, std::string_view headings, std::string_view text) {
  constexpr std::size_t kLongestContext = 120;  // A runaway title must not crowd the text out of the encoders.
  std::string whole(text::first_characters(title, kLongestContext));
  if (!whole.empty() && !headings.empty()) whole += " › ";
  whole += text::last_characters(headings, kLongestContext);
  if (!whole.empty()) whole += '\n';
  return whole.append(text);
}

}  // namespace vouch::library
