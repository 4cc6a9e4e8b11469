#include <cmath>
#include <utility>

#include "knowledge/formats/pages/tables.hpp"
#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

bool is_sideways(const Word& word) { return width_of(word.text) >= 5 && word.box.height() > 1.3F * word.box.width(); }

/// Turns the page a quarter if most of its text runs up or down it, as a wide table's does. Gives its height then.
float turn_upright(std::vector<Word>& words, Rules& rules, float width, float height) {
  const auto long_words = std::ranges::count_if(words, [](const Word& word) { return width_of(word.text) >= 5; });
  if (2 * std::ranges::count_if(words, is_sideways) <= long_words) return height;
  int downward = 0;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i].box.overlap_x(words[i - 1].box) > words[i].box.width() / 2)
      downward += words[i].box.top > words[i - 1].box.top ? 1 : -1;
  }
  const auto turn = [&](Box& box) {
    box = downward > 0 ? Box{box.top, width - box.right, box.bottom, width - box.left}
                       : Box{height - box.bottom, box.left, height - box.top, box.right};
  };
  for (Word& word : words) turn(word.box);
  std::ranges::for_each(rules.horizontal, turn);
  std::ranges::for_each(rules.vertical, turn);
  std::swap(rules.horizontal, rules.vertical);
  return width;
}

/// Takes out the lines that run up or down an upright page, such as a stamp in the margin.
std::vector<std::string> take_sideways_lines(std::vector<Word>& words) {
  const auto in_one_line = [](const Word& a, const Word& b) {
    return std::abs(a.box.left - b.box.left) < 0.5F && std::abs(a.box.right - b.box.right) < 0.5F;
  };
  std::vector<std::string> lines;
  std::vector<Word> upright;
  for (auto first = words.begin(); first != words.end();) {
    const auto last =
        std::find_if_not(first + 1, words.end(), [&](const Word& word) { return in_one_line(*first, word); });
    if (std::any_of(first, last, is_sideways)) {
      lines.emplace_back();
      for (auto word = first; word != last; ++word) join_wrapped(lines.back(), word->text);
    } else {
      std::move(first, last, std::back_inserter(upright));
    }
    first = last;
  }
  words = std::move(upright);
  return lines;
}

/// Some programs make bold by drawing a word twice.
void remove_overprints(std::vector<Word>& words) {
  const auto repeats = std::ranges::unique(words, [](const Word& a, const Word& b) {
    return a.text == b.text && a.box.overlap_x(b.box) > 0.8F * a.box.width() &&
           a.box.overlap_y(b.box) > 0.8F * a.box.height();
  });
  words.erase(repeats.begin(), repeats.end());
}

}  // namespace

Page compose_page(std::vector<Word> words, Rules rules, float width, float height, bool scanned) {
  remove_overprints(words);
  Page page{.height = turn_upright(words, rules, width, height), .scanned = scanned};
  page.pieces = take_ruled_tables(words, rules, scanned);
  page.sideways = take_sideways_lines(words);
  page.pieces.append_range(join_words(words, scanned));
  page.rules = std::move(rules.horizontal);
  return page;
}

}  // namespace vouch::formats
