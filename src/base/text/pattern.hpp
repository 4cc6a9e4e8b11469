#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/text/utf8.hpp"

namespace re2 {
class RE2;
}

namespace vouch::text {

/// A regular expression of our own, in RE2's syntax, matched in linear time from any thread. A wrong one throws.
class Pattern {
 public:
  explicit Pattern(std::string_view expression);

  bool found_in(std::string_view text) const;

  /// The first match's first group, or the whole match where the expression has no group.
  std::optional<Span> find(std::string_view text) const;

  /// The same for every match.
  std::vector<Span> find_all(std::string_view text) const;

 private:
  std::optional<Span> find_from(std::string_view text, std::size_t& at) const;

  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace vouch::text
