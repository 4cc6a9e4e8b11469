#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/core/result.hpp"

namespace vouch::app {

struct SettingLine {
  std::string name;
  std::optional<std::string> value;  ///< Nothing where it is left blank.
  std::string place;                 ///< "vouch.yaml:3".
};

/// The "name: value" pairs of a YAML file. NotFound: there is no such file. Invalid: it holds anything else, or a name
/// twice.
Result<std::vector<SettingLine>> read_settings_file(const std::filesystem::path& file);

}  // namespace vouch::app
