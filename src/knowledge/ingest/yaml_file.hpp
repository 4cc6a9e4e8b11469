#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/core/result.hpp"

namespace vouch::ingest {

struct YamlLine {
  std::string name;
  std::vector<std::string> values;  ///< None where it is left blank.
  bool is_list = false;
  std::string place;  ///< "vouch.yaml:3".
};

/// The "name: value" and "name: [values]" pairs of a YAML file. NotFound: there is no such file. Invalid: it holds
/// anything else, or a name twice.
Result<std::vector<YamlLine>> read_yaml_file(const std::filesystem::path& file);

}  // namespace vouch::ingest
