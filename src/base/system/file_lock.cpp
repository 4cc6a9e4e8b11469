#include "base/system/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>

#include "base/system/file_errors.hpp"

namespace vouch::system {

Result<FileLock> FileLock::acquire(const std::filesystem::path& path) {
  FileDescriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file || TEMP_FAILURE_RETRY(::flock(file.get(), LOCK_EX)) != 0) return write_failure(path, errno);
  return FileLock(std::move(file));
}

}  // namespace vouch::system
