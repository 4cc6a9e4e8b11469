#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "knowledge/formats/markup/node.hpp"

namespace vouch::formats {

/// A Word file's styles. The tree must outlive it.
class WordStyles {
 public:
  explicit WordStyles(Node styles);

  /// The first that `pick` finds in the style `id` or in those that it is based on. `pick` is given the <style>.
  template <typename Pick>
  Node inherited(std::string_view id, Pick pick) const {
    for (int depth = 0; depth < kMaxDepth; ++depth) {
      const auto style = by_id_.find(id);
      if (style == by_id_.end()) break;
      if (const Node found = pick(style->second)) return found;
      id = style->second["basedOn"].attribute("val");
    }
    return {};
  }

  /// In lower case. Built-in styles have English names in every language: "heading 1", "title", "toc 2".
  std::string name_of(std::string_view id) const;

 private:
  static constexpr int kMaxDepth = 16;

  std::map<std::string_view, Node> by_id_;
};

/// Counts a Word file's numbered paragraphs, as Word does when it shows them. The tree must outlive it.
class WordNumbering {
 public:
  static constexpr int kLevels = 9;

  WordNumbering(Node numbering, const WordStyles& styles);

  /// The marker of the next paragraph at `level` of the list `id`: "第三条 ", "2.1 ", "- ", or "" if it has none.
  std::string next_marker(std::string_view id, int level);

  /// The level that the list ties to a paragraph style, or else zero.
  int level_of_style(std::string_view id, std::string_view style) const;

 private:
  struct List {
    std::string_view definition;
    std::array<Node, kLevels> levels;
    std::array<std::optional<int>, kLevels> restart_at;  ///< Each applies once, at the list's first use of the level.
  };

  std::map<std::string_view, List> lists_;
  std::map<std::string_view, std::array<std::optional<int>, kLevels>> counters_;  ///< Lists of one definition share.
};

}  // namespace vouch::formats
