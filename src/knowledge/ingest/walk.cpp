#include "knowledge/ingest/walk.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "base/text/utf8.hpp"
#include "knowledge/formats/extract.hpp"

namespace vouch::ingest {
namespace {

namespace fs = std::filesystem;

constexpr int kDeepestFolder = 100;

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// Hidden files, and the lock files and resource forks that Office and macOS leave beside documents.
bool is_litter(const std::string& name) {
  return name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX";
}

class Walker {
 public:
  void add(const fs::path& path) {
    std::error_code error;
    root_ = fs::canonical(path, error);
    if (error) {
      result_.failed.push_back({path, error.message()});
    } else if (fs::is_directory(root_, error)) {
      add_folder({path, root_, root_.filename()}, 0);
    } else if (fs::is_regular_file(root_, error)) {
      add_file({path, root_, path.filename()});
    } else {
      result_.failed.push_back({path, "it is neither a file nor a folder"});
    }
  }

  Walk take() { return std::move(result_); }

 private:
  void add_file(FoundFile file) {
    if (seen_.insert(file.absolute).second) result_.files.push_back(std::move(file));
  }

  void add_folder(const FoundFile& folder, int depth) {
    if (depth > kDeepestFolder) {
      result_.failed.push_back({folder.shown, std::format("it is nested more than {} folders deep", kDeepestFolder)});
      return;
    }
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator at(folder.absolute, error), end; !error && at != end; at.increment(error)) {
      entries.push_back(*at);
    }
    if (error) result_.failed.push_back({folder.shown, "the folder cannot be read: " + error.message()});
    std::ranges::sort(entries);
    for (const auto& entry : entries) {
      const fs::path name = entry.path().filename();
      add_entry(entry, {folder.shown / name, entry.path(), folder.name / name}, depth);
    }
  }

  void add_entry(const fs::directory_entry& entry, FoundFile found, int depth) {
    const auto skip = [&](std::string why) { result_.skipped.push_back({found.shown, std::move(why)}); };
    std::error_code error;
    if (is_litter(entry.path().filename())) {
      skip("it is hidden or temporary");
    } else if (entry.is_symlink(error)) {
      const bool inside = is_inside(fs::canonical(entry.path(), error), root_);
      skip(inside ? "it is a link to something that is read where it lies"
                  : "it is a link that leads out of the folder");
    } else if (entry.is_directory(error)) {
      add_folder(found, depth + 1);
    } else if (!entry.is_regular_file(error) || !formats::is_supported(entry.path())) {
      skip("it is not of a kind that Vouch reads");
    } else {
      add_file(std::move(found));
    }
  }

  fs::path root_;
  std::set<std::string> seen_;
  Walk result_;
};

}  // namespace

Walk walk(std::span<const fs::path> paths) {
  Walker walker;
  for (const fs::path& path : paths) walker.add(path);
  return walker.take();
}

std::string path_text(const fs::path& path) {
  if (text::check_text("", path.native(), path.native().size())) return path;
  std::string escaped;
  for (const char letter : path.native()) {
    const auto byte = static_cast<unsigned char>(letter);
    escaped += byte < 0x80 ? std::string(1, letter) : std::format("%{:02X}", byte);
  }
  return escaped;
}

}  // namespace vouch::ingest
