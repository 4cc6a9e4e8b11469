#include "knowledge/formats/pages/picture.hpp"

#include <array>
#include <cmath>
#include <cstdint>

#include "knowledge/formats/pages/lines.hpp"
#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

constexpr int kFaintestBorder = 6;  // Of 255.
constexpr int kFaintestInk = 64;
constexpr int kShortestRule = 12;  // Pixels, as are the next two.
constexpr int kRuleThickness = 3;
constexpr int kWidestBreak = 5;
constexpr std::size_t kMaxRules = 2000;

struct Pixels {
  int left, top, right, bottom;
};

Pixels pixels_of(const Box& box, const Picture& picture) {
  const auto pixel = [&](float points, int limit) {
    return static_cast<int>(std::clamp(points * picture.scale, 0.0F, static_cast<float>(limit)));
  };
  return {pixel(box.left, picture.width), pixel(box.top, picture.height), pixel(box.right + 1, picture.width),
          pixel(box.bottom + 1, picture.height)};
}

/// Part of a straight edge: from `start` to `end` along it, at `across`.
struct Run {
  int across, start, end;
};

/// Joins the two sides of a line, and its parts on either side of a crossing. `runs` are in order of `across`.
std::vector<Run> join_runs(const std::vector<Run>& runs) {
  std::vector<Run> joined;
  for (auto first = runs.begin(); first != runs.end();) {
    const auto last =
        std::find_if(first, runs.end(), [&](const Run& run) { return run.across > first->across + kRuleThickness; });
    std::vector<Run> level(first, last);
    std::ranges::sort(level, {}, &Run::start);
    const std::size_t before = joined.size();
    for (const Run& run : level) {
      if (joined.size() > before && run.start <= joined.back().end + kWidestBreak) {
        joined.back().end = std::max(joined.back().end, run.end);
      } else {
        joined.push_back(run);
      }
    }
    first = last;
  }
  if (joined.size() > kMaxRules) {  // A photograph is full of short edges.
    std::ranges::stable_sort(joined, std::greater(), [](const Run& run) { return run.end - run.start; });
    joined.resize(kMaxRules);
  }
  return joined;
}

/// The straight edges that are not wholly inside words, where they would be the strokes of letters.
std::vector<Box> find_rules(const Picture& picture, const std::vector<std::uint8_t>& in_word, bool horizontal) {
  const int length = horizontal ? picture.width : picture.height;
  const int breadth = horizontal ? picture.height : picture.width;
  const std::size_t step = horizontal ? 1 : picture.width;
  const std::size_t beside = horizontal ? picture.width : 1;
  const auto* pixels = reinterpret_cast<const std::uint8_t*>(picture.pixels.data());
  std::vector<Run> runs;
  for (int across = 0; across + 1 < breadth; ++across) {
    const auto index = [&](int along) { return across * beside + along * step; };
    const auto is_edge = [&](int along) {
      return std::abs(pixels[index(along)] - pixels[index(along) + beside]) >= kFaintestBorder;
    };
    for (int probe = 0; probe < length; probe += kShortestRule) {
      if (!is_edge(probe)) continue;
      int start = probe;
      while (start > 0 && is_edge(start - 1)) --start;
      int outside = 0;
      for (probe = start; probe < length && is_edge(probe); ++probe) outside += in_word[index(probe)] == 0 ? 1 : 0;
      if (probe - start >= kShortestRule && outside > kRuleThickness) runs.push_back({across, start, probe});
    }
  }
  std::vector<Box> rules;
  for (const Run& run : join_runs(runs)) {
    const auto points = [&](int pixel) { return static_cast<float>(pixel) / picture.scale; };
    const float at = points(run.across + 1);
    rules.push_back(horizontal ? Box{points(run.start), at, points(run.end), at}
                               : Box{at, points(run.start), at, points(run.end)});
  }
  return rules;
}

/// Text is rows of pixels with many sharp changes, in bands of a line's height. Narrow strips allow for a skewed scan.
void measure_ink(const Picture& picture, const std::vector<std::uint8_t>& in_word, Drawing& drawing) {
  constexpr int kStrips = 8;
  constexpr int kChangesInText = 12;
  constexpr int kLowestLine = 5;
  constexpr int kHighestLine = 45;
  const int width = picture.width / kStrips;
  int inked_rows = 0;
  for (int strip = 0; strip < kStrips; ++strip) {
    int band = 0;
    for (int y = 0; y < picture.height; ++y) {
      int changes = 0;
      const std::uint8_t* covered = &in_word[static_cast<std::size_t>(y) * picture.width];
      for (int x = strip * width + 1; x < (strip + 1) * width; ++x) {
        changes +=
            static_cast<int>(std::abs(picture.at(x, y) - picture.at(x - 1, y)) >= kFaintestInk) & (covered[x] ^ 1);
      }
      if (changes >= kChangesInText) {
        ++band;
        ++inked_rows;
        continue;
      }
      if (band >= kLowestLine && band <= kHighestLine) drawing.unread_text += static_cast<float>(band * width);
      band = 0;
    }
  }
  drawing.unread_text /= picture.scale * picture.scale;
  drawing.blank = inked_rows < kLowestLine;
}

/// Ink for each crossing of a stroke, against the height of the type.
float stroke_of(const Word& word, const Picture& picture) {
  const Pixels box = pixels_of(word.box, picture);
  if (box.left >= box.right || box.top >= box.bottom) return 0;
  const int paper = picture.at(box.right - 1, box.top);
  int ink = 0;
  int crossings = 0;
  for (int y = box.top; y < box.bottom; ++y) {
    int row_ink = 0;
    int row_crossings = 0;
    bool inside = false;
    for (int x = box.left; x < box.right; ++x) {
      const int darkness = std::abs(picture.at(x, y) - paper);
      row_ink += darkness;
      row_crossings += static_cast<int>(darkness >= kFaintestInk && !inside);
      inside = darkness >= kFaintestInk;
    }
    if (row_ink > 150 * (box.right - box.left) && row_crossings <= 1) continue;  // An underline or a border.
    ink += row_ink;
    crossings += row_crossings;
  }
  const float size = is_wide(first_character(word.text))
                         ? 2 * word.box.width() / static_cast<float>(width_of(word.text))
                         : word.box.height();
  return crossings == 0 ? 0 : static_cast<float>(ink) / static_cast<float>(crossings) / std::max(size, 1.0F);
}

}  // namespace

Drawing study(const Picture& picture, std::span<const Word> words) {
  std::vector<std::uint8_t> in_word(picture.pixels.size());
  for (const Word& word : words) {
    const Pixels box = pixels_of(word.box, picture);
    for (int y = box.top; y < box.bottom; ++y) {
      std::fill_n(in_word.begin() + static_cast<std::ptrdiff_t>(y) * picture.width + box.left, box.right - box.left, 1);
    }
  }
  Drawing drawing{.rules = {find_rules(picture, in_word, true), find_rules(picture, in_word, false)}};
  measure_ink(picture, in_word, drawing);
  return drawing;
}

void weigh_words(const Picture& picture, std::span<Word> words) {
  // Chinese, digits and letters each have their own usual stroke.
  const auto script = [](const Word& word) {
    return is_wide(first_character(word.text)) ? 0 : is_digit(first_character(word.text)) ? 1 : 2;
  };
  std::array<std::vector<float>, 3> strokes;
  for (Word& word : words) {
    word.weight = stroke_of(word, picture);
    strokes[script(word)].insert(strokes[script(word)].end(), word.weight > 0 ? width_of(word.text) : 0, word.weight);
  }
  const std::array usual = {median(strokes[0]), median(strokes[1]), median(strokes[2])};
  for (Word& word : words) word.weight = word.weight > 0 ? std::min(word.weight / usual[script(word)], 2.0F) : 1;
}

}  // namespace vouch::formats
