#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/store/database.hpp"

namespace vouch::store {

/// A feature's tables. Version n is the result of the first n migrations, so released ones are never edited.
struct Schema {
  std::string_view feature;
  std::vector<std::vector<std::string_view>> migrations;  ///< Each is a list of statements.
};

/// Applies what is missing, all or nothing, safely beside other processes doing the same. Writes nothing when all is
/// current. Invalid: the database was written by a newer release.
Result<void> migrate(Database& database, std::span<const Schema> schemas);

}  // namespace vouch::store
