#include "knowledge/ingest/file_hashes.hpp"

#include <sys/stat.h>

#include <ctime>
#include <format>

#include "base/core/hash.hpp"
#include "base/system/files.hpp"
#include "knowledge/formats/limits.hpp"

namespace vouch::ingest {

std::optional<std::string> stamp_of(const std::filesystem::path& file) {
  constexpr std::time_t kCoarsestClockSeconds = 2;
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) return "absent";
  if (std::abs(std::time(nullptr) - status.st_ctim.tv_sec) <= kCoarsestClockSeconds) return std::nullopt;
  return std::format("{} {} {}.{} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

Result<std::string> FileHashes::of(const std::filesystem::path& file) {
  const auto stamp = stamp_of(file);
  std::unique_lock lock(mutex_);
  if (const auto found = known_.find(file); found != known_.end() && found->second.stamp == stamp) {
    return found->second.hash;
  }
  lock.unlock();
  std::string hash = sha256(VOUCH_TRY(system::read_file(file, formats::kMaxFileBytes)));
  lock.lock();
  if (stamp) known_[file] = {*stamp, hash};
  return hash;
}

}  // namespace vouch::ingest
