#include "base/system/folder_watch.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>

#include <array>
#include <cerrno>

#include "base/core/deadline.hpp"

namespace vouch::system {

Result<FolderWatch> FolderWatch::open() {
  FileDescriptor events(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
  FileDescriptor wake(eventfd(0, EFD_CLOEXEC));
  if (events && wake) return FolderWatch(std::move(events), std::move(wake));
  return fail(ErrorCode::kUnavailable, "no more folders can be watched; raise fs.inotify.max_user_instances");
}

Result<void> FolderWatch::add(const std::filesystem::path& folder) const {
  constexpr auto kChanges = IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;
  if (inotify_add_watch(events_.get(), folder.c_str(), kChanges) >= 0 || errno != ENOSPC) return {};
  return fail(ErrorCode::kUnavailable, folder.string() + " cannot be watched; raise fs.inotify.max_user_watches");
}

bool FolderWatch::hear(std::chrono::milliseconds time) const {
  std::array watched{pollfd{.fd = events_.get(), .events = POLLIN}, pollfd{.fd = wake_.get(), .events = POLLIN}};
  poll(watched.data(), watched.size(), static_cast<int>(time.count()));
  std::array<char, 64 * 1024> unread;
  return read(events_.get(), unread.data(), unread.size()) > 0;
}

void FolderWatch::wait(std::chrono::milliseconds pause, std::chrono::milliseconds longest,
                       const std::stop_token& stop) const {
  const std::stop_callback on_stop(stop, [&] { eventfd_write(wake_.get(), 1); });
  if (!hear(longest)) return;
  const Deadline restless = Deadline::after(10 * pause);
  while (!stop.stop_requested() && !restless.passed() && hear(pause)) continue;
}

}  // namespace vouch::system
