#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string_view>

#include "knowledge/library/labels.hpp"

namespace vouch::ingest {

constexpr std::array<std::string_view, 2> kSourceFileNames{"vouch-source.yaml", "vouch-source.yml"};

/// Reads each folder's vouch-source.yaml once.
class SourceFiles {
 public:
  /// Sets `folder` and `levels_up`, and nothing else. Each label is from the nearest file that has it, in this folder
  /// or above. It fails if any of those is broken.
  const Result<library::Statements>& statements_for(const std::filesystem::path& folder);

 private:
  std::map<std::string, Result<library::Statements>> by_folder_;
};

}  // namespace vouch::ingest
