#include "service/server/routes.hpp"

#include <optional>
#include <ranges>

namespace vouch::server {
namespace {

std::vector<std::string> segments(std::string_view path) {
  return path | std::views::split('/') | std::ranges::to<std::vector<std::string>>();
}

std::optional<api::Words> fit(const std::vector<std::string>& route, const std::vector<std::string>& path) {
  if (route.empty() || route.size() != path.size()) return std::nullopt;
  api::Words words;
  for (const auto& [wanted, given] : std::views::zip(route, path)) {
    if (wanted.starts_with('{') && !given.empty()) {
      words.emplace(wanted.substr(1, wanted.size() - 2), given);
    } else if (wanted != given) {
      return std::nullopt;
    }
  }
  return words;
}

}  // namespace

std::vector<Match> match_path(std::string_view path) {
  const std::vector<std::string> given = segments(path);
  std::vector<Match> matches;
  for (const api::Operation& operation : api::operations()) {
    if (auto words = fit(segments(operation.route), given)) matches.push_back({&operation, *std::move(words)});
  }
  return matches;
}

}  // namespace vouch::server
