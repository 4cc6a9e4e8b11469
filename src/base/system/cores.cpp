#include "base/system/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>

namespace vouch::system {
namespace {

namespace fs = std::filesystem;

std::size_t cores_in_affinity_mask() {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) != 0) return std::max(1U, std::thread::hardware_concurrency());
  return static_cast<std::size_t>(CPU_COUNT(&mask));
}

/// `cores`, or fewer if this cgroup has a quota. No quota is "max" in version 2 and -1 in version 1.
std::size_t within_quota(const fs::path& group, std::size_t cores) {
  long quota = 0;
  long period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return cores;
  return std::min(cores, static_cast<std::size_t>((quota + period - 1) / period));
}

}  // namespace

std::size_t usable_cores(const fs::path& root) {
  std::size_t cores = cores_in_affinity_mask();
  std::ifstream memberships(root / "proc/self/cgroup");
  // Each line is "number:controllers:path", and version 2 names no controllers.
  for (std::string number, controllers, path; std::getline(memberships, number, ':') &&
                                              std::getline(memberships, controllers, ':') &&
                                              std::getline(memberships, path);) {
    if (!controllers.empty() && !("," + controllers + ",").contains(",cpu,")) continue;
    fs::path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
    cores = within_quota(group, cores);
    for (const fs::path& child : fs::path(path).relative_path()) cores = within_quota(group /= child, cores);
  }
  return cores;
}

}  // namespace vouch::system
