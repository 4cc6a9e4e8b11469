#include "knowledge/index/titles.hpp"

#include <algorithm>

#include "base/text/script.hpp"
#include "base/text/terms.hpp"

namespace vouch::index {
namespace {

constexpr std::size_t kLongestTitleBytes = 72;
constexpr std::size_t kShortestTitleBytes = 5;
constexpr std::string_view kMark = "\x01";  // No ordinary term holds it.

/// Words, numbers and Chinese characters as written, which do not overlap.
std::vector<std::string> pieces(std::string_view text) {
  const std::string folded = text::fold(text);
  std::vector<std::string> found;
  std::size_t taken = 0;
  text::for_each_term(folded, [&](const text::Term& term) {
    if (term.span.start < taken) return;
    found.emplace_back(term.span.of(folded));
    taken = term.span.end;
  });
  return found;
}

}  // namespace

std::string title_term(std::string_view title) {
  if (title.ends_with(')') || title.ends_with("）"))
    title = title.substr(0, std::min(title.find('('), title.find("（")));
  std::string term(kMark);
  for (const std::string& piece : pieces(title)) term += piece;
  return term.size() >= kShortestTitleBytes && term.size() <= kLongestTitleBytes ? term : "";
}

std::vector<std::string> possible_title_terms(std::string_view text) {
  const auto all = pieces(text);
  std::vector<std::string> terms;
  for (auto first = all.begin(); first != all.end(); ++first) {
    std::string term(kMark);
    for (auto piece = first; piece != all.end() && (term += *piece).size() <= kLongestTitleBytes; ++piece) {
      if (term.size() >= kShortestTitleBytes) terms.push_back(term);
    }
  }
  return terms;
}

}  // namespace vouch::index
