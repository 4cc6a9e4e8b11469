#include "knowledge/ingest/walk.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "base/text/pattern.hpp"
#include "knowledge/formats/extract.hpp"
#include "knowledge/ingest/source_files.hpp"

namespace vouch::ingest {
namespace {

namespace fs = std::filesystem;

constexpr int kDeepestFolder = 100;

/// Hidden files, and the lock files and resource forks that Office and macOS leave beside documents.
bool is_litter(std::string_view name) {
  name.remove_prefix(name.rfind('\\') + 1);  // An archive from Windows may leave a whole path as a file's name.
  return name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX";
}

class Walker {
 public:
  void add(const fs::path& path) {
    std::error_code error;
    root_ = fs::canonical(path, error);
    const std::size_t met_before = files_met_;
    const bool is_folder = !error && fs::is_directory(root_, error);
    if (error) {
      result_.failed.push_back({path, error.message()});
      result_.missing.push_back(path);
      return;
    }
    if (is_folder) {
      add_folder({path, root_, root_.filename()}, 0);
    } else if (fs::is_regular_file(root_, error)) {
      result_.folders.push_back(root_.parent_path());
      add_file({path, root_, path.filename()});
    } else {
      result_.failed.push_back({path, "it is neither a file nor a folder"});
    }
    result_.roots.push_back({path, root_, is_folder, files_met_ > met_before});
  }

  Walk take() { return std::move(result_); }

 private:
  void add_file(FoundFile file) {
    ++files_met_;
    if (seen_.insert(file.absolute).second) result_.files.push_back(std::move(file));
  }

  void add_folder(const FoundFile& folder, int depth) {
    if (depth > kDeepestFolder) {
      result_.failed.push_back({folder.shown, std::format("it is nested more than {} folders deep", kDeepestFolder)});
      return;
    }
    result_.folders.push_back(folder.absolute);
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator at(folder.absolute, error), end; !error && at != end; at.increment(error)) {
      entries.push_back(*at);
    }
    if (error) result_.failed.push_back({folder.shown, "the folder cannot be read: " + error.message()});
    std::ranges::sort(entries);
    for (const auto& entry : entries) {
      const fs::path name = entry.path().filename();
      if (resembles_source_file(name.native()) && !entry.is_directory(error)) continue;
      add_entry(entry, {folder.shown / name, entry.path(), folder.name / name}, depth);
    }
  }

  void add_entry(const fs::directory_entry& entry, FoundFile found, int depth) {
    const auto skip = [&](std::string why) { result_.skipped.push_back({found.shown, std::move(why)}); };
    std::error_code error;
    if (is_litter(entry.path().filename().native())) {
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
  std::size_t files_met_ = 0;
  Walk result_;
};

}  // namespace

Walk walk(std::span<const fs::path> paths) {
  Walker walker;
  for (const fs::path& path : paths) walker.add(path);
  return walker.take();
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

bool holds_many_documents(const fs::path& name) {
  static const text::Pattern kJsonLines(R"((?i)^\.(?:jsonl|ndjson)$)");
  return kJsonLines.found_in(name.extension().native());
}

std::string path_text(const fs::path& path) {
  const auto is_text = [](const std::string& bytes) { return text::check_text("", bytes, bytes.size()).has_value(); };
  if (is_text(path.native())) return path;
  fs::path whole;
  for (const fs::path& part : path) {
    std::string escaped;
    for (const unsigned char byte : part.native()) {
      escaped += byte < 0x80 ? std::string(1, static_cast<char>(byte)) : std::format("%{:02X}", byte);
    }
    whole /= is_text(part.native()) ? part.native() : escaped;
  }
  return whole;
}

fs::path path_from(const std::string& text) {
  static const text::Pattern kEscape("%[89A-F][0-9A-F]");
  if (std::error_code unknown; !text.contains('%') || fs::exists(text, unknown)) return text;
  std::string bytes = text;
  for (const text::Span escape : kEscape.find_all(text) | std::views::reverse) {
    bytes.replace(escape.start, 3, 1, static_cast<char>(std::stoi(text.substr(escape.start + 1, 2), nullptr, 16)));
  }
  return bytes;
}

bool is_gone(const std::string& origin) {
  std::error_code unknown;
  const fs::file_type type = fs::symlink_status(path_from(origin), unknown).type();
  return origin.starts_with('/') && type != fs::file_type::regular && type != fs::file_type::none;
}

}  // namespace vouch::ingest
