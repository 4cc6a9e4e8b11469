#include "knowledge/formats/structure/outline.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <string>

#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

constexpr std::size_t kMaxHeadingWidth = 90;
constexpr std::size_t kMaxNumberedHeadingWidth = 60;

constexpr int kPartLevel = kDeepestMarkedLevel + 1;
constexpr int kChapterLevel = kPartLevel + 1;
constexpr int kSectionLevel = kChapterLevel + 1;
constexpr int kArticleLevel = kSectionLevel + 1;

std::size_t prefix_size(std::string_view line, const RE2& pattern) {
  std::string_view rest = line;
  return RE2::Consume(&rest, pattern) ? line.size() - rest.size() : 0;
}

std::optional<Division> chinese_division(std::string_view line) {
  static const RE2 kLabel(
      "第 ?[0-9０-９〇零一二三四五六七八九十百千两]+(?:\\.[0-9]+)* "
      "?(编|編|篇|部分|章|节|節|条|條)(?:之[一二三四五六七八九十]+)?");
  // "第十二条规定的…" mentions an article and does not start one.
  static const RE2 kMention(
      "[、，。；,）的所第和与與及或至到中]|规定|規定|之规|修改|改为|[（(]第?[一二三四五六七八九十0-9]");
  std::string_view rest = line;
  std::string_view unit;
  if (!RE2::Consume(&rest, kLabel, &unit) || prefix_size(rest, kMention) > 0) return std::nullopt;
  if (unit == "条" || unit == "條") {
    if (!rest.empty() && !rest.starts_with(' ') && ends_with_any(line, U"0123456789")) return std::nullopt;
    return Division{.level = kArticleLevel, .heading_size = line.size() - rest.size()};
  }
  if (!could_be_heading(line)) return std::nullopt;
  const int level = unit == "章" ? kChapterLevel : unit == "节" || unit == "節" ? kSectionLevel : kPartLevel;
  return Division{.level = level, .heading_size = line.size()};
}

std::optional<Division> english_division(std::string_view line) {
  static const RE2 kLabel(
      R"((Part|PART|Chapter|CHAPTER|Section|SECTION|Article|ARTICLE) (?:[0-9]+(?:\.[0-9]+)*|[IVXL]+))"
      R"((?:\.?$|[.:]? [A-Z]| ?[-–—] ?[A-Z]))");
  std::string_view rest = line;
  std::string_view unit;
  if (!RE2::Consume(&rest, kLabel, &unit) || !could_be_heading(line)) return std::nullopt;
  const auto rank = static_cast<int>(std::string_view("PCSA").find(unit.front()));
  return Division{.level = kPartLevel + rank, .heading_size = line.size()};
}

}  // namespace

std::optional<Division> division_of(std::string_view line) {
  return line.starts_with("第") ? chinese_division(line) : english_division(line);
}

std::size_t bullet_size(std::string_view line) {
  // The private characters are the bullets of the Symbol and Wingdings fonts.
  static const RE2 kBullet(R"([-*+–] |[•·●○◦▪■◆◇►▶➢‣\x{F000}-\x{F0FF}] ?)");
  const std::size_t size = prefix_size(line, kBullet);
  return size < line.size() ? size : 0;
}

std::size_t marker_size(std::string_view line) {
  static const RE2 kNumber(
      R"((?:[0-9]{1,3}|[a-z]|[ivx]{2,4})[.)] |[0-9]{1,3}[、）．] ?|[一二三四五六七八九十]{1,3}[、．.] ?|[①-⒛] ?|)"
      R"([(（](?:[0-9]{1,3}|[一二三四五六七八九十]{1,3})[)）] ?|[(（](?:[a-zA-Z]|[ivx]{2,4})(?:\) |） ?))");
  static const RE2 kUnspaced(R"([0-9]{1,3}[.)]\p{Han})");
  if (const std::size_t size = bullet_size(line); size > 0) return size;
  if (prefix_size(line, kUnspaced) > 0) return line.find_first_of(".)") + 1;
  const std::size_t size = prefix_size(line, kNumber);
  return size < line.size() ? size : 0;
}

std::optional<int> numbered_heading_level(std::string_view line) {
  static const RE2 kChinese("[一二三四五六七八九十]{1,3}、");
  static const RE2 kBracketed("[(（][一二三四五六七八九十]{1,3}[)）]");
  static const RE2 kDecimal(R"([1-9][0-9]?(?:\.[0-9]{1,2}){1,3}\.? (?:[A-Z][a-z]|\p{Han}{2}))");
  int depth = 0;
  if (prefix_size(line, kChinese) > 0) {
    depth = 1;
  } else if (prefix_size(line, kBracketed) > 0) {
    depth = 2;
  } else if (prefix_size(line, kDecimal) > 0) {
    depth = 2 + static_cast<int>(std::ranges::count(line.substr(0, line.find(' ') - 1), '.'));
  }
  if (depth == 0 || width_of(line) > kMaxNumberedHeadingWidth || !could_be_heading(line)) return std::nullopt;
  return kArticleLevel + depth;
}

bool has_leader(std::string_view line) {
  return line.contains("....") || line.contains(". . . .") || line.contains("………");
}

bool is_caption(std::string_view line) {
  static const RE2 kCaption(R"((?:Table|TABLE|Figure|FIGURE|附?[表图圖]) ?(?:[0-9一二三四五六七八九十]|[A-Z]\b))");
  return prefix_size(line, kCaption) > 0;
}

bool is_note(std::string_view line) {
  static const RE2 kNote(R"([(（].*[)）]$|\p{Han}{0,2}(?:单位|單位) ?[:：]|(?i:units?:|in (?:thousands|millions)))");
  return marker_size(line) == 0 && prefix_size(line, kNote) > 0;
}

bool is_choice(std::string_view line) { return std::u32string_view(U"□☐☑☒√").contains(first_character(line)); }

bool could_be_heading(std::string_view line) {
  return line.size() <= 2 * kMaxHeadingWidth && width_of(line) <= kMaxHeadingWidth &&
         !ends_with_any(line, U".,;:。，；：、") && !line.contains("。") && !has_leader(line) && !is_choice(line);
}

}  // namespace vouch::formats
