#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace vouch::ingest {

struct FileProblem {
  std::filesystem::path path;
  std::string message;
};

struct FoundFile {
  std::filesystem::path shown;     ///< As the user would write it.
  std::filesystem::path absolute;  ///< With links resolved, so one file has one.
  std::filesystem::path name;      ///< From the folder that was named, including it: "policies/cards.md".
};

struct Walk {
  std::vector<FoundFile> files;  ///< Each once, in order of name.
  std::vector<FileProblem> failed;
  std::vector<FileProblem> skipped;
};

/// The documents among these files and below these folders. Links inside a folder are not followed out of it.
Walk walk(std::span<const std::filesystem::path> paths);

/// A path as text for the database: in one that is not UTF-8, bytes past ASCII are written as %XX.
std::string path_text(const std::filesystem::path& path);

}  // namespace vouch::ingest
