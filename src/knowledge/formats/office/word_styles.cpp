#include "knowledge/formats/office/word_styles.hpp"

#include <algorithm>

#include "knowledge/formats/office/package.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/numerals.hpp"

namespace vouch::formats {
namespace {

constexpr int kMaxStart = 1'000'000'000;
constexpr std::size_t kMaxPatternBytes = 200;

int level_of(Node element) { return std::clamp(element.number("ilvl", 0), 0, WordNumbering::kLevels - 1); }
int start_of(Node start) { return std::clamp(start.number("val", 0), 0, kMaxStart); }
std::string_view style_of(Node level) { return level.find("numFmt").attribute("val"); }

}  // namespace

WordStyles::WordStyles(Node styles) {
  for (const Node style : styles) {
    if (style.name() == "style") by_id_.emplace(style.attribute("styleId"), style);
  }
}

std::string WordStyles::name_of(std::string_view id) const {
  return lower_case(inherited(id, [](Node style) { return style["name"]; }).attribute("val"));
}

WordNumbering::WordNumbering(Node numbering, const WordStyles& styles) {
  std::map<std::string_view, Node> definitions;
  std::map<std::string_view, Node> instances;
  for (const Node child : numbering) {
    if (child.name() == "abstractNum") definitions.emplace(child.attribute("abstractNumId"), child);
    if (child.name() == "num") instances.emplace(child.attribute("numId"), child);
  }
  for (const auto& [id, instance] : instances) {
    List& list = lists_[id];
    list.definition = instance["abstractNumId"].attribute("val");
    if (const Node link = definitions[list.definition]["numStyleLink"]) {
      const Node linked =
          styles.inherited(link.attribute("val"), [](Node style) { return style["pPr"]["numPr"]["numId"]; });
      const auto other = instances.find(linked.attribute("val"));
      if (other != instances.end()) list.definition = other->second["abstractNumId"].attribute("val");
    }
    for (const Node level : definitions[list.definition]) {
      if (level.name() == "lvl") list.levels[level_of(level)] = level;
    }
    for (const Node change : instance) {
      if (change["lvl"]) list.levels[level_of(change)] = change["lvl"];
      if (change["startOverride"]) list.restart_at[level_of(change)] = start_of(change["startOverride"]);
    }
  }
}

int WordNumbering::level_of_style(std::string_view id, std::string_view style) const {
  const auto list = lists_.find(id);
  for (int level = 0; list != lists_.end() && !style.empty() && level < kLevels; ++level) {
    if (list->second.levels[level]["pStyle"].attribute("val") == style) return level;
  }
  return 0;
}

std::string WordNumbering::next_marker(std::string_view id, int level) {
  const auto found = lists_.find(id);
  if (found == lists_.end() || level < 0 || level >= kLevels) return "";
  List& list = found->second;
  auto& counters = counters_[list.definition];
  for (int above = 0; above < level; ++above) {
    if (!counters[above]) counters[above] = start_of(list.levels[above]["start"]);
  }
  counters[level] = std::exchange(list.restart_at[level], std::nullopt)
                        .value_or(counters[level] ? *counters[level] + 1 : start_of(list.levels[level]["start"]));
  for (int below = level + 1; below < kLevels; ++below) {
    // Articles that run on through the chapters are a level that never restarts.
    if (list.levels[below]["lvlRestart"].number("val", below) > level) counters[below].reset();
  }

  const Node definition = list.levels[level];
  if (style_of(definition) == "bullet") return "- ";
  const std::string_view pattern = definition["lvlText"].attribute("val").substr(0, kMaxPatternBytes);
  std::string marker;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const int shown = pattern[at] == '%' && at + 1 < pattern.size() ? pattern[at + 1] - '1' : -1;
    if (shown < 0 || shown >= kLevels) {
      marker += pattern[at];
      continue;
    }
    marker +=
        numeral(counters[shown].value_or(1), is_on(definition["isLgl"]) ? "decimal" : style_of(list.levels[shown]));
    ++at;
  }
  return marker.empty() || marker.ends_with("）") || marker.ends_with("、") ? marker : marker + " ";
}

}  // namespace vouch::formats
