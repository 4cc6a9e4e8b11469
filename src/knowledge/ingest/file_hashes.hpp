#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/core/result.hpp"

namespace vouch::ingest {

/// Differs whenever the file may have changed. Nothing: it changed so lately that a further change might not show.
std::optional<std::string> stamp_of(const std::filesystem::path& file);

/// Hashes a file again only if its stamp has changed. Any thread may call it.
class FileHashes {
 public:
  /// Fails as `system::read_file` does.
  Result<std::string> of(const std::filesystem::path& file);

 private:
  struct Known {
    std::string stamp;
    std::string hash;
  };

  std::mutex mutex_;  // Guards `known_`.
  std::map<std::string, Known> known_;
};

}  // namespace vouch::ingest
