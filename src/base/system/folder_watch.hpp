#pragma once

#include <chrono>
#include <filesystem>
#include <stop_token>

#include "base/core/result.hpp"
#include "base/system/file_descriptor.hpp"

namespace vouch::system {

/// Hears of changes that this machine makes to the entries of some folders. It hears nothing of what another machine
/// does to a network share.
class FolderWatch {
 public:
  /// Unavailable: the user has too many watches open.
  static Result<FolderWatch> open();

  /// The folder itself, not those below it. Adding it again changes nothing, and one that cannot be read is passed
  /// over. Unavailable: the system allows no more.
  Result<void> add(const std::filesystem::path& folder) const;

  /// Returns once there have been changes and then a pause, or `longest` has passed, or a stop is asked for. A folder
  /// that never rests counts as pausing after ten times `pause`.
  void wait(std::chrono::milliseconds pause, std::chrono::milliseconds longest, const std::stop_token& stop) const;

 private:
  FolderWatch(FileDescriptor events, FileDescriptor wake) : events_(std::move(events)), wake_(std::move(wake)) {}

  /// Whether there was a change within this time.
  bool hear(std::chrono::milliseconds time) const;

  FileDescriptor events_;
  FileDescriptor wake_;
};

}  // namespace vouch::system
