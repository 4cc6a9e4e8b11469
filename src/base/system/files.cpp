#include "base/system/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "base/core/hash.hpp"
#include "base/core/ids.hpp"
#include "base/system/file_errors.hpp"
#include "base/system/mapped_file.hpp"

namespace vouch::system {
namespace {

namespace fs = std::filesystem;

std::unexpected<Error> too_large(const fs::path& path, std::size_t max_bytes) {
  return fail(ErrorCode::kTooLarge,
              path.string() + " is larger than the limit of " + std::to_string(max_bytes) + " bytes");
}

Result<void> write_then_rename(const fs::path& draft, const fs::path& path, std::string_view bytes) {
  const FileDescriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file) return write_failure(path, errno);
  VOUCH_TRY(write_all(file, bytes, path));
  if (::fsync(file.get()) != 0 || ::rename(draft.c_str(), path.c_str()) != 0) return write_failure(path, errno);
  return {};
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
  const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) return read_failure(path, errno);
  if (S_ISDIR(status.st_mode)) return read_failure(path, EISDIR);
  if (std::cmp_greater(status.st_size, max_bytes)) return too_large(path, max_bytes);

  // The size is only a hint: a pipe has none, and a file may be growing.
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(status.st_size));
  std::array<char, 64 * 1024> block;
  while (const ssize_t count = TEMP_FAILURE_RETRY(::read(file.get(), block.data(), block.size()))) {
    if (count < 0) return read_failure(path, errno);
    bytes.append(block.data(), static_cast<std::size_t>(count));
    if (bytes.size() > max_bytes) return too_large(path, max_bytes);
  }
  return bytes;
}

Result<std::string> sha256_of_file(const fs::path& path) { return sha256(VOUCH_TRY(MappedFile::open(path)).bytes()); }

Result<void> write_all(const FileDescriptor& file, std::string_view bytes, const fs::path& path) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(file.get(), bytes.data(), bytes.size()));
    if (count < 0) return write_failure(path, errno);
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return {};
}

Result<void> write_file_atomically(const fs::path& path, std::string_view bytes) {
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const fs::path draft = folder / ("." + new_id("draft"));
  if (auto written = write_then_rename(draft, path, bytes); !written) {
    ::unlink(draft.c_str());
    return written;
  }
  // The new name is durable only once its folder is.
  const FileDescriptor entries(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!entries || ::fsync(entries.get()) != 0) return write_failure(folder, errno);
  return {};
}

Result<void> ensure_writable_folder(const fs::path& path) {
  const fs::path folder = path.has_filename() ? path : path.parent_path();
  std::error_code error;
  if (folder.has_parent_path()) fs::create_directories(folder.parent_path(), error);
  if (error) return write_failure(folder, error.value());
  if (::mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) return write_failure(folder, errno);
  // Through ".", so that a plain file of that name is refused.
  if (::faccessat(AT_FDCWD, (folder / ".").c_str(), W_OK | X_OK, AT_EACCESS) != 0) return write_failure(folder, errno);
  return {};
}

}  // namespace vouch::system
