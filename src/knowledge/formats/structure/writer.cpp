#include "knowledge/formats/structure/writer.hpp"

#include <algorithm>

#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/outline.hpp"

namespace vouch::formats {
namespace {

using Kind = Block::Kind;

constexpr int kMaxListDepth = 12;

/// Whether two lines are numbered alike, as "（一）" and "（二）" or "2.1" and "2.2" are.
bool are_siblings(std::string_view a, std::string_view b) {
  const auto level = [](std::string_view line) {
    const std::size_t marker = marker_size(line);
    const std::string_view number = line.substr(0, marker > 0 ? marker : line.find(' ') + 1);
    return numbered_heading_level(std::string(number) + "Title");
  };
  return level(a) == level(b);
}

/// "一、总体要求" heads the text below it; in a run of such lines it is only an item.
void promote_numbered_headings(std::vector<Block>& blocks) {
  for (std::size_t i = 0; i + 1 < blocks.size(); ++i) {
    Block& block = blocks[i];
    if (block.kind == Kind::kHeading || block.kind == Kind::kTableRow) continue;
    const auto level = numbered_heading_level(block.text);
    if (!level || blocks[i + 1].kind == Kind::kHeading || are_siblings(block.text, blocks[i + 1].text)) continue;
    if (blocks[i + 1].kind == Kind::kListItem && leading_number(blocks[i + 1].text) > 1) continue;
    if (i > 0 && are_siblings(block.text, blocks[i - 1].text)) continue;
    block.kind = Kind::kHeading;
    block.level = *level;
  }
}

/// A bold line with nothing under it is a statement.
void demote_idle_bold_lines(std::vector<Block>& blocks) {
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const bool heads_nothing =
        i + 1 == blocks.size() || (blocks[i + 1].kind == Kind::kHeading && blocks[i + 1].level <= blocks[i].level);
    if (blocks[i].level < kBoldLevel - 1 || !heads_nothing) continue;
    blocks[i].kind = marker_size(blocks[i].text) > 0 ? Kind::kListItem : Kind::kParagraph;
    blocks[i].level = 0;
  }
}

}  // namespace

void Writer::heading(std::string_view text, int level) {
  std::string line = clean_line(text);
  if (!could_be_heading(line) && add_division(line, level)) return;
  add(Kind::kHeading, std::move(line), level);
}

void Writer::paragraph(std::string_view text, int depth) {
  std::string line = clean_line(text);
  if (add_division(line, 0)) return;
  if (marker_size(line) > 0) {
    add_item(line, depth);
  } else {
    add(Kind::kParagraph, std::move(line));
  }
}

void Writer::bold_paragraph(std::string_view text) {
  std::string line = clean_line(text);
  if (!could_be_heading(line) || division_of(line) || bullet_size(line) > 0 || is_note(line) || is_caption(line))
    return paragraph(line);
  const bool in_capitals =
      std::ranges::none_of(line, is_lower) && line != lower_case(line) && width_of(line) == line.size();
  const int level =
      numbered_heading_level(line).value_or(in_capitals || marker_size(line) > 0 ? kBoldLevel - 1 : kBoldLevel);
  add(Kind::kHeading, std::move(line), level);
}

void Writer::item(std::string_view marker, std::string_view text, int depth) {
  const std::string words = clean_line(text);
  if (words.empty()) return;
  const std::string line = clean_line(std::string(marker) + words);
  if (!add_division(line, 0)) add_item(line, depth);
}

void Writer::verbatim(std::string_view text, Kind kind) { add(kind, clean_line(text)); }

Result<Extracted> Writer::finish(std::string_view title) && {
  VOUCH_TRY(check_size("the text", bytes_, kMaxTextBytes));
  promote_numbered_headings(blocks_);
  demote_idle_bold_lines(blocks_);
  Extracted document{.title = clean_line(title), .blocks = std::move(blocks_)};
  const auto is_top = [](const Block& block) { return block.level == 1; };
  if (document.title.empty() && std::ranges::count_if(document.blocks, is_top) == 1 && is_top(document.blocks[0])) {
    document.title = document.blocks[0].text;
  }
  return document;
}

bool Writer::add_division(std::string_view line, int marked_level) {
  const auto division = division_of(line);
  if (!division) return false;
  add(Kind::kHeading, std::string(line.substr(0, division->heading_size)),
      marked_level > 0 ? marked_level : division->level);
  std::string_view rest = trimmed(line.substr(division->heading_size));
  for (const std::string_view colon : {":", "："}) {
    if (rest.starts_with(colon)) rest = trimmed(rest.substr(colon.size()));
  }
  add(Kind::kParagraph, std::string(rest));
  return true;
}

void Writer::add_item(std::string_view line, int depth) {
  std::string text(2 * static_cast<std::size_t>(std::clamp(depth, 0, kMaxListDepth)), ' ');
  const std::size_t bullet = bullet_size(line);
  if (bullet > 0) text += "- ";
  text += line.substr(bullet);
  add(Kind::kListItem, std::move(text));
}

void Writer::add(Kind kind, std::string text, int level) {
  if (text.empty()) return;
  bytes_ += text.size() + place_.size();
  if (full()) return;
  blocks_.push_back({.kind = kind, .text = std::move(text), .level = level, .place = place_, .scanned = scanned_});
}

}  // namespace vouch::formats
