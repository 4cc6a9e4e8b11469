#include "base/system/file_errors.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>
#include <system_error>

namespace vouch::system {
namespace {

std::string user_name() {
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> strings{};
  getpwuid_r(geteuid(), &entry, strings.data(), strings.size(), &found);
  return found != nullptr ? found->pw_name : std::to_string(geteuid());
}

std::string cure(int error_number) {
  switch (error_number) {
    case ENOSPC:
    case EDQUOT:
      return "Free some space on that disk, or choose a folder on another";
    case EFBIG:
      return "Raise the limit on file size (ulimit -f)";
    case EROFS:
      return "Mount that disk for writing, or choose a folder on another";
    case EACCES:
    case EPERM:
      return "Give that user access (chown or chmod), or run as the owner";
    case EMFILE:
      return "Raise the limit on open files (ulimit -n)";
    case EIO:
      return "Check the disk";
    default:
      return "Check the path";
  }
}

std::string describe(const std::string& verb, const std::filesystem::path& path, int error_number) {
  return "cannot " + verb + " " + path.string() + " as user " + user_name() + ": " +
         std::generic_category().message(error_number) + ". " + cure(error_number);
}

}  // namespace

std::unexpected<Error> read_failure(const std::filesystem::path& path, int error_number) {
  ErrorCode code = ErrorCode::kStorage;
  if (error_number == ENOENT || error_number == ENOTDIR) code = ErrorCode::kNotFound;
  if (error_number == EISDIR || error_number == EACCES) code = ErrorCode::kInvalid;
  return fail(code, describe("read", path, error_number));
}

std::unexpected<Error> write_failure(const std::filesystem::path& path, int error_number) {
  return fail(ErrorCode::kStorage, describe("write", path, error_number));
}

}  // namespace vouch::system
