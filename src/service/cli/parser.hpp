#pragma once

#include <span>
#include <string>

#include "service/api/input.hpp"

namespace vouch::cli {

struct Syntax {
  std::string_view name;
  std::string_view summary;
  std::span<const api::Field> fields;
};

struct Parsed {
  std::string help;         ///< If not empty, help was asked for, and the rest is unset.
  bool version = false;     ///< The same for the version.
  std::size_t command = 0;  ///< Its place in `commands`.
  api::Words words;
};

/// The `common` options may stand before or after any word of a command. Values are not checked here.
/// Invalid: an unknown command or option, or a missing value.
Result<Parsed> parse_arguments(std::span<const std::string> arguments, std::span<const Syntax> commands,
                               std::span<const api::Field> common);

}  // namespace vouch::cli
