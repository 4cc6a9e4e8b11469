#pragma once

#include <filesystem>
#include <utility>

#include "base/core/result.hpp"
#include "base/system/file_descriptor.hpp"

namespace vouch::system {

/// Excludes other threads and processes that lock the same path. It ends with its owner, or with a killed process.
class FileLock {
 public:
  /// Waits for the lock, making an empty file if there is none.
  static Result<FileLock> acquire(const std::filesystem::path& path);

 private:
  explicit FileLock(FileDescriptor file) : file_(std::move(file)) {}

  FileDescriptor file_;
};

}  // namespace vouch::system
