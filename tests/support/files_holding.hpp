#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace vouch {

/// The names of the files below `folder` that hold these bytes.
inline std::vector<std::string> files_holding(const std::filesystem::path& folder, std::string_view bytes) {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
    std::ostringstream all;
    if (std::error_code gone; file.is_regular_file(gone)) all << std::ifstream(file.path(), std::ios::binary).rdbuf();
    if (all.view().contains(bytes)) names.push_back(file.path().filename());
  }
  return names;
}

}  // namespace vouch
