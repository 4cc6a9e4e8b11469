#pragma once

#include <filesystem>
#include <string_view>
#include <utility>

#include "base/core/result.hpp"

namespace vouch::system {

/// A file's bytes, read-only and paged in on demand. They stay as they were when the file is removed or replaced by
/// `write_file_atomically`, and keep their address when this object moves. The file must not be changed in place.
class MappedFile {
 public:
  /// Fails as `read_file` does.
  static Result<MappedFile> open(const std::filesystem::path& path);

  MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  MappedFile& operator=(MappedFile&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~MappedFile();

  /// Starts on a page boundary.
  std::string_view bytes() const { return bytes_; }

 private:
  explicit MappedFile(std::string_view bytes) : bytes_(bytes) {}

  std::string_view bytes_;
};

}  // namespace vouch::system
