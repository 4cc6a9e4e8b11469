#pragma once

#include <string_view>
#include <vector>

#include "service/api/operation.hpp"

namespace vouch::server {

struct Match {
  const api::Operation* operation = nullptr;
  api::Words words;  ///< The parts of the path that stand for fields, such as {id}.
};

/// The operations at this path, one for each method.
std::vector<Match> match_path(std::string_view path);

}  // namespace vouch::server
