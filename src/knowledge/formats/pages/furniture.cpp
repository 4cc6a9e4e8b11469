#include <re2/re2.h>

#include <cmath>
#include <map>
#include <ranges>

#include "knowledge/formats/pages/lines.hpp"
#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

constexpr float kMarginShare = 0.14F;  // Of the page's height, at its top and at its foot.
constexpr std::size_t kMaxLines = 4;   // In a header or a footer.
constexpr int kPagesCompared = 2;      // On each side: left and right pages often differ.
constexpr float kSlack = 12;

/// A line in the top or bottom margin.
struct Candidate {
  Box box;
  std::string words;  ///< Without digits.
  std::vector<int> numbers;
  bool is_page_number = false;
  bool set_apart = false;  ///< From the next line towards the middle of the page.
};

using Margin = std::vector<Candidate>;  // From the edge of the page inwards.

Candidate candidate_of(const Piece& line) {
  static const RE2 kPageNumber(
      R"((?i)[-–—] ?[0-9]{1,4} ?[-–—]|[0-9]{5}|[0-9]{1,3}(?: ?[-/] ?[0-9]{1,4})?|[ivx]{1,5}|page [0-9]+(?: of [0-9]+)?|)"
      R"(第 ?[0-9]+ ?[页頁][ ,，/]*(?:共 ?[0-9]+ ?[页頁])?)");
  static const RE2 kNumber("([^0-9]*)([0-9]{1,9})");
  std::string text = line.text;
  for (const Row& row : line.grid ? line.grid->table.rows : std::vector<Row>()) {
    for (const Cell& cell : row.cells) text += cell.text;
  }
  Candidate candidate{.box = line.box, .is_page_number = RE2::FullMatch(text, kPageNumber)};
  std::string_view rest = text;
  std::string_view words;
  for (int number = 0; RE2::Consume(&rest, kNumber, &words, &number);) {
    candidate.words += words;
    candidate.numbers.push_back(number);
  }
  candidate.words += rest;
  std::erase(candidate.words, ' ');
  return candidate;
}

Margin margin_of(const Page& page, bool top, float usual) {
  std::vector<Piece> lines;

  for (const Line& line : into_lines(page.pieces)) lines.push_back(joined(line));

  if (!top) std::ranges::reverse(lines);
  Margin margin;
  for (std::size_t i = 0; i < std::min(lines.size(), kMaxLines); ++i) {
    const Box& box = lines[i].box;
    const bool is_title = usual > 0 && lines[i].size > 1.4F * usual;  // Slides repeat theirs.
    if (is_title || (top ? box.center_y() : page.height - box.center_y()) > kMarginShare * page.height) break;
    margin.push_back(candidate_of(lines[i]));
    margin.back().set_apart =
        i + 1 == lines.size() || -box.overlap_y(lines[i + 1].box) > 0.6F * std::max(lines[i].size, usual);
  }
  return margin;
}

/// The same words in the same place, and the same numbers but for one that counts the pages.
bool repeats(const Candidate& a, const Candidate& b, int pages_apart) {
  if (a.words != b.words || a.numbers.size() != b.numbers.size() || std::abs(a.box.top - b.box.top) > kSlack)
    return false;
  int changed = 0;
  for (const auto [first, second] : std::views::zip(a.numbers, b.numbers)) {
    if (first != second) changed += second - first == pages_apart ? 1 : 2;
  }
  return changed <= 1;
}

/// How many lines of the page's margin are furniture. They must be set apart, unlike a table's repeated header.
std::size_t count_furniture(const std::vector<Margin>& margins, int page) {
  std::size_t count = 0;
  for (const auto [index, line] : margins[page] | std::views::enumerate) {
    bool runs = line.is_page_number;
    const int last = std::min(page + kPagesCompared, static_cast<int>(margins.size()) - 1);
    for (int other = std::max(page - kPagesCompared, 0); other <= last && !runs; ++other) {
      runs = other != page && std::ranges::any_of(margins[other], [&](const Candidate& twin) {
               return repeats(line, twin, other - page);
             });
    }
    if (!runs) break;
    if (line.set_apart || (line.is_page_number && index == 0)) count = index + 1;
  }
  return count;
}

}  // namespace

void remove_furniture(std::vector<Page>& pages) {
  std::vector<float> sizes;
  for (const Page& page : pages) {
    for (const Piece& piece : page.pieces) sizes.insert(sizes.end(), piece.text.size() / 16, piece.size);
  }
  const float usual_size = median(std::move(sizes));
  for (const bool top : {true, false}) {
    std::vector<Margin> margins;
    margins.reserve(pages.size());
    for (const Page& page : pages) margins.push_back(margin_of(page, top, usual_size));
    for (int page = 0; page < std::ssize(pages); ++page) {
      for (const Candidate& line : std::span(margins[page]).first(count_furniture(margins, page))) {
        std::erase_if(pages[page].pieces, [&](const Piece& piece) { return line.box.holds_center_of(piece.box); });
      }
    }
  }
  std::map<std::string, std::size_t> stamps;
  const auto words_of = [](const std::string& line) { return candidate_of({.text = line}).words; };
  for (const Page& page : pages) {
    for (const std::string& line : page.sideways) ++stamps[words_of(line)];
  }
  for (Page& page : pages) {
    std::erase_if(page.sideways, [&](const std::string& line) {
      return stamps[words_of(line)] > std::min<std::size_t>(4, 1 + pages.size() / 2);
    });
  }
}

}  // namespace vouch::formats
