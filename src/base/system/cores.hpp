#pragma once

#include <cstddef>
#include <filesystem>

namespace vouch::system {

/// How many cores this process may keep busy: those of its affinity mask, or fewer under a cgroup's CPU quota.
/// `root` is where /proc and /sys are found.
std::size_t usable_cores(const std::filesystem::path& root = "/");

}  // namespace vouch::system
