#include "knowledge/search/rows.hpp"

#include <algorithm>
#include <ranges>

#include "base/text/pattern.hpp"
#include "base/text/script.hpp"
#include "base/text/sentences.hpp"
#include "base/text/words.hpp"

namespace vouch::search {
namespace {

/// A cell's value, without the table's title and the header before it, its numbering, and any unit in brackets.
std::vector<text::KeyTerm> label_in(std::string_view cell) {
  static const text::Pattern kAside(R"(^.*(?: — |: )(?:[一二三四五六七八九十\d]+、)?|\([^)]*\))");
  std::string label = text::fold(cell);
  const auto asides = kAside.find_all(label);
  for (const text::Span aside : asides | std::views::reverse) label.replace(aside.start, aside.end - aside.start, " ");
  return text::key_terms(label);
}

}  // namespace

bool names_row(const text::TermSet& question, std::string_view passage) {
  static const text::Pattern kValue(R"(\|.*(?:: |\d))");  // The row of headers has none.
  if (!text::is_table_row(passage) || !kValue.found_in(passage)) return false;
  const auto is_asked = [&](const text::KeyTerm& term) { return question.contains(term.text); };
  const auto is_number = [](const text::KeyTerm& term) { return term.kind == text::TermKind::kNumber; };
  for (const auto [column, cell] :
       passage | std::views::split(std::string_view(" | ")) | std::views::take(2) | std::views::enumerate) {
    const auto label = label_in(std::string_view(cell));
    const bool is_figure = column > 0 && std::ranges::all_of(label, is_number);
    if (!label.empty() && !is_figure && std::ranges::all_of(label, is_asked)) return true;
  }
  return false;
}

}  // namespace vouch::search
