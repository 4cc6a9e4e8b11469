#include "knowledge/formats/pages/lines.hpp"

#include <re2/re2.h>

#include <cmath>

#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/numerals.hpp"
#include "knowledge/formats/structure/outline.hpp"

namespace vouch::formats {
namespace {

// Gaps, as multiples of the size of the type.
constexpr float kWordGap = 0.12F;
constexpr float kChineseWordGap = 0.4F;  // Above the quarter that is set between Chinese and digits.
constexpr float kScannedChineseWordGap = 0.9F;
constexpr float kFigureGap = 0.55F;
constexpr float kPieceGap = 0.95F;
constexpr float kMarkerGap = 4.0F;

constexpr float kUsualHeightOfType = 1.15F;
constexpr std::size_t kMaxMarkerBytes = 24;

bool is_chinese(std::string_view text) { return is_wide(first_character(text)) || is_wide(last_character(text)); }

/// A box's height depends on the font, but a Chinese character is as wide as its size.
float size_of(const Word& word, bool scanned) {
  const float height = std::max(word.box.height(), 1.0F);
  if (scanned || !is_chinese(word.text)) return height / kUsualHeightOfType;
  return std::clamp(2 * word.box.width() / static_cast<float>(width_of(word.text)), height / 1.5F, height);
}

bool is_one_character(std::string_view text) { return width_of(text) == 2 && is_wide(first_character(text)); }

void append(Piece& piece, const Piece& next, float widest_join) {
  const float gap = next.box.left - piece.box.right;
  const bool raised = next.size < 0.8F * piece.size && next.box.center_y() < piece.box.center_y();
  if (gap > widest_join) {
    piece.text += " " + next.text;
  } else if (raised) {
    append_superscript(piece.text, next.text);
  } else {
    piece.text += next.text;
  }
  const float share = next.box.width() / std::max(piece.box.width() + next.box.width(), 1.0F);
  piece.weight = std::lerp(piece.weight, next.weight, share);
  // The size of Chinese type is known exactly, so digits among it have no say.
  if (piece.chinese == next.chinese && !raised) piece.size = std::lerp(piece.size, next.size, share);
  if (next.chinese && !piece.chinese) piece.size = next.size;
  piece.chinese = piece.chinese || next.chinese;
  piece.box.include(next.box);
}

/// "第三章", and nothing more.
bool is_division_label(std::string_view text) {
  return text.size() <= kMaxMarkerBytes && ends_with_any(text, U"章节節条條") && division_of(text);
}

float widest_join(const Piece& piece, const Piece& next, float chinese_gap) {
  const bool chinese = is_wide(last_character(piece.text)) || is_wide(first_character(next.text));
  return std::max(piece.size, next.size) * (chinese && !is_division_label(piece.text) ? chinese_gap : kWordGap);
}

/// A bullet or a number that hangs in front of its text.
bool is_marker(const std::string& text) {
  static const RE2 kDecimal(R"([0-9]{1,2}(?:\.[0-9]{1,2})+\.?)");
  return text.size() <= kMaxMarkerBytes &&
         (marker_size(text + " x") >= text.size() || is_division_label(text) || RE2::FullMatch(text, kDecimal));
}

bool runs_on(const Piece& piece, const Piece& next, bool starts_line) {
  const float size = std::max(piece.size, next.size);
  const float gap = next.box.left - piece.box.right;
  if (!piece.box.is_level_with(next.box) || gap < -size) return false;
  if (piece.text.ends_with("....") && !next.text.starts_with('.')) return false;
  if (gap < kFigureGap * size) return true;
  if (is_one_character(piece.text) && width_of(next.text) == 4 && next.text.ends_with("："))
    return gap < kMarkerGap * size;  // "地  址："
  const bool figure_next = is_figure(next.text);
  if (figure_next && ends_with_any(piece.text, U"0123456789%")) return false;
  return gap < kPieceGap * size || (starts_line && !figure_next && gap < kMarkerGap * size && is_marker(piece.text));
}

}  // namespace

std::vector<Piece> join_words(std::span<const Word> words, bool scanned) {
  std::vector<Piece> pieces;
  bool starts_line = true;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Word& word = words[i];
    Piece next{.box = word.box,
               .text = word.text,
               .size = size_of(word, scanned),
               .weight = word.weight,
               .order = i,
               .chinese = is_chinese(word.text)};
    next.first_word_width = is_wide(first_character(word.text)) ? next.size : word.box.width();
    if (!pieces.empty() && runs_on(pieces.back(), next, starts_line)) {
      const bool spaced_out = is_one_character(words[i - 1].text) && is_one_character(word.text);
      append(pieces.back(), next,
             widest_join(pieces.back(), next, scanned || spaced_out ? kScannedChineseWordGap : kChineseWordGap));
    } else {
      starts_line = pieces.empty() || !pieces.back().box.is_level_with(word.box);
      pieces.push_back(std::move(next));
    }
  }
  return pieces;
}

std::vector<Line> into_lines(std::vector<Piece> pieces) {
  std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.box.center_y(); });
  std::vector<Line> lines;
  Box widest;
  for (Piece& piece : pieces) {
    if (lines.empty() || piece.grid || lines.back()[0].grid || !widest.is_level_with(piece.box)) {
      lines.emplace_back();
      widest = piece.box;
    }
    if (piece.box.width() > widest.width()) widest = piece.box;
    lines.back().push_back(std::move(piece));
  }
  for (Line& line : lines) std::ranges::stable_sort(line, {}, [](const Piece& piece) { return piece.box.left; });
  return lines;
}

Piece joined(std::span<const Piece> line) {
  Piece whole = line.front();
  for (const Piece& next : line.subspan(1)) append(whole, next, widest_join(whole, next, kChineseWordGap));
  return whole;
}

Piece as_paragraph(std::vector<Piece> pieces) {
  const std::vector<Line> lines = into_lines(std::move(pieces));
  Piece whole = joined(lines.front());
  for (const Line& line : std::span(lines).subspan(1)) {
    const Piece next = joined(line);
    // A narrow cell breaks a long number.
    if (is_figure(whole.text) && is_figure(whole.text + next.text) &&
        (whole.text.ends_with(',') || whole.text.ends_with('.') || next.text.starts_with(',') ||
         next.text.starts_with('.'))) {
      whole.text += next.text;
    } else {
      join_wrapped(whole.text, next.text);
    }
    whole.weight = std::lerp(whole.weight, next.weight, 0.5F);
    whole.box.include(next.box);
  }
  static const RE2 kLeader(R"((?: ?\.){4,}| \.\.+$)");
  if (whole.text.contains("..") || has_leader(whole.text)) RE2::GlobalReplace(&whole.text, kLeader, " ");
  whole.text = clean_line(whole.text);
  return whole;
}

Box bounds(std::span<const Piece> pieces) {
  Box box = pieces.front().box;
  for (const Piece& piece : pieces) box.include(piece.box);
  return box;
}

void add_missing_words(std::vector<Word>& words, std::vector<Word> more) {
  std::erase_if(more, [&](const Word& word) {
    return std::ranges::any_of(words, [&](const Word& known) {
      return known.box.is_level_with(word.box) && known.box.overlap_x(word.box) > -word.box.height() / 2;
    });
  });
  words.append_range(more);
}

float usual_height(std::span<const Word> words) {
  std::vector<float> heights;
  heights.reserve(words.size());
  for (const Word& word : words) heights.push_back(word.box.height());
  return median(std::move(heights));
}

float median(std::vector<float> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace vouch::formats
