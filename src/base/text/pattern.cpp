#include "base/text/pattern.hpp"

#include <re2/re2.h>

#include <array>
#include <stdexcept>

namespace vouch::text {

Pattern::Pattern(std::string_view expression) : compiled_(std::make_shared<RE2>(expression)) {
  if (!compiled_->ok()) throw std::logic_error(compiled_->error());
}

bool Pattern::found_in(std::string_view text) const {
  return compiled_->Match(text, 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::optional<Span> Pattern::find_from(std::string_view text, std::size_t& at) const {
  std::array<std::string_view, 2> groups;
  if (at > text.size() || !compiled_->Match(text, at, text.size(), RE2::UNANCHORED, groups.data(), 2)) return {};
  const auto span_of = [&](std::string_view part) {
    const auto start = static_cast<std::size_t>(part.data() - text.data());
    return Span{start, start + part.size()};
  };
  at = std::max(span_of(groups[0]).end, at + 1);
  return span_of(groups[1].data() != nullptr ? groups[1] : groups[0]);
}

std::optional<Span> Pattern::find(std::string_view text) const {
  std::size_t at = 0;
  return find_from(text, at);
}

std::vector<Span> Pattern::find_all(std::string_view text) const {
  std::vector<Span> matches;
  std::size_t at = 0;
  while (const auto match = find_from(text, at)) matches.push_back(*match);
  return matches;
}

}  // namespace vouch::text
