#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

// What the wording of a clean line says of its place in a document.
namespace vouch::formats {

/// The deepest heading that a format can mark. Headings known only by their wording rank below it.
inline constexpr int kDeepestMarkedLevel = 9;

/// Of a heading that is only set in bold, which ranks below the others. With a number or in capitals, it is one less.
inline constexpr int kBoldLevel = 20;

/// The start of a part, a chapter, a section or an article.
struct Division {
  int level;
  std::size_t heading_size;  ///< The whole line, but for an article that runs on: there, only "第十二条".
};

std::optional<Division> division_of(std::string_view line);

/// The size of the bullet or number that the line begins with, such as "- ", "2. " or "（三）". Zero if it has none.
std::size_t marker_size(std::string_view line);

/// The size of that marker if it is a bullet.
std::size_t bullet_size(std::string_view line);

/// The level of a line such as "一、总体要求" or "2.1 Scope", which is a heading if text follows and an item if not.
std::optional<int> numbered_heading_level(std::string_view line);

/// Whether dots lead the eye along the line, as in a table of contents.
bool has_leader(std::string_view line);

/// "Table 3 …", "图2 …".
bool is_caption(std::string_view line);

/// A line that only qualifies a title: "单位：元", "(in millions)".
bool is_note(std::string_view line);

/// Begins with a box to tick, as "□ 是 √ 否" does.
bool is_choice(std::string_view line);

/// Short, and not a sentence, a clause or a line of a table of contents.
bool could_be_heading(std::string_view line);

/// Whether the wording alone shows that the line does not continue the one above.
inline bool starts_block(std::string_view line) {
  return marker_size(line) > 0 || is_choice(line) || division_of(line).has_value();
}

}  // namespace vouch::formats
