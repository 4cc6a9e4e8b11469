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

/// A path that was named, and exists.
struct Root {
  std::filesystem::path shown;
  std::filesystem::path absolute;
  bool is_folder = false;
  bool has_files = false;
};

struct Walk {
  std::vector<Root> roots;
  std::vector<std::filesystem::path> missing;  ///< Named, and among the failed.
  std::vector<std::filesystem::path> folders;  ///< Those that were entered, and those of the files that were named.
  std::vector<FoundFile> files;                ///< Each once, in order of name.
  std::vector<FileProblem> failed;
  std::vector<FileProblem> skipped;
};

/// The documents among these files and below these folders. Links inside a folder are not followed out of it.
Walk walk(std::span<const std::filesystem::path> paths);

/// Whether `path` is `folder`, or lies below it.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Whether a file of this name names its own documents, one a line.
bool holds_many_documents(const std::filesystem::path& name);

/// A path as text for the database, such as a document's origin. In a part that is not UTF-8, bytes past ASCII are
/// written as %XX.
std::string path_text(const std::filesystem::path& path);

/// The path that such a text stands for.
std::filesystem::path path_from(const std::string& text);

/// The origin of what is uploaded under this name, which is no path.
inline std::string upload_origin(const std::string& name) { return "upload:" + name; }

/// Whether it is certain that no file is at this origin any more. One that cannot be reached is not gone.
bool is_gone(const std::string& origin);

}  // namespace vouch::ingest
