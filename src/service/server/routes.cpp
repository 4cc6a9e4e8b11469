#include "service/server/routes.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

namespace vouch::server {
namespace {

constexpr std::string_view kManySegments = "...}";

std::vector<std::string> segments(std::string_view route) {
  return route | std::views::split('/') | std::ranges::to<std::vector<std::string>>();
}

std::optional<api::Words> fit(const std::vector<std::string>& route, std::span<const std::string> path) {
  if (route.empty() || route.size() > path.size()) return std::nullopt;
  const std::size_t spare = path.size() - route.size();
  api::Words words;
  for (const std::string& wanted : route) {
    const std::size_t count = wanted.ends_with(kManySegments) ? 1 + spare : 1;
    const auto given = path.first(count) | std::views::join_with('/') | std::ranges::to<std::string>();
    path = path.subspan(count);
    if (wanted.starts_with('{') && !given.empty()) {
      words.emplace(wanted.substr(1, wanted.find_first_of(".}") - 1), given);
    } else if (wanted != given) {
      return std::nullopt;
    }
  }
  return path.empty() ? std::optional(words) : std::nullopt;
}

}  // namespace

std::vector<Match> match_path(std::span<const std::string> path) {
  std::vector<Match> matches;
  std::size_t longest = 0;
  for (const api::Operation& operation : api::operations()) {
    const std::vector<std::string> route = segments(operation.route);
    auto words = fit(route, path);
    if (!words || route.size() < longest) continue;
    if (std::exchange(longest, route.size()) < route.size()) matches.clear();
    matches.push_back({&operation, *std::move(words)});
  }
  return matches;
}

}  // namespace vouch::server
