#pragma once

#include <span>
#include <string>
#include <vector>

#include "service/api/operation.hpp"

namespace vouch::server {

struct Match {
  const api::Operation* operation = nullptr;
  api::Words words;  ///< The parts of the path that stand for fields, such as {id}.
};

/// The operations at the path with these segments, one for each method. Of two routes that fit, the longer wins.
std::vector<Match> match_path(std::span<const std::string> path);

}  // namespace vouch::server
