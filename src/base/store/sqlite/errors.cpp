#include "base/store/sqlite/errors.hpp"

#include <pwd.h>
#include <sqlite3.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <format>
#include <system_error>

#include "base/store/connection.hpp"

namespace vouch::store::sqlite {
namespace {

std::string user_name() {
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> buffer{};
  getpwuid_r(geteuid(), &entry, buffer.data(), buffer.size(), &found);
  return found != nullptr ? entry.pw_name : std::to_string(geteuid());
}

Error storage_error(const std::filesystem::path& file, std::string_view cause, std::string_view cure) {
  return {ErrorCode::kStorage,
          std::format("user {} cannot use {} in the folder {}: {}; {}, or choose another data folder", user_name(),
                      file.filename().string(), file.parent_path().string(), cause, cure)};
}

}  // namespace

Error storage_error(const std::filesystem::path& file, int system_error) {
  switch (system_error) {
    case ENOSPC:
    case EDQUOT:
      return storage_error(file, "the disk is full", "free some space");
    case EFBIG:
      return storage_error(file, "the file is as large as it is allowed to be", "raise the limit on file size");
    case EROFS:
      return storage_error(file, "the disk is read-only", "mount it for writing");
    case EACCES:
    case EPERM:
      return storage_error(file, "the folder or its files are read-only or closed to this user",
                           "give the user write access to both (chown, chmod)");
    case EMFILE:
    case ENFILE:
      return storage_error(file, "too many files are open", "raise the limit (ulimit -n)");
    default:
      return storage_error(file, std::generic_category().message(system_error), "check the path and the disk");
  }
}

Error explain(const std::filesystem::path& file, int code, int system_error, std::string_view detail) {
  if (code == SQLITE_CONSTRAINT_UNIQUE || code == SQLITE_CONSTRAINT_PRIMARYKEY) {
    return {ErrorCode::kConflict, std::string(detail)};
  }
  switch (code & 0xff) {
    case SQLITE_CONSTRAINT:
      return {ErrorCode::kInvalid, std::string(detail)};
    case SQLITE_TOOBIG:
      return {ErrorCode::kTooLarge, std::string(detail)};
    case SQLITE_FULL:
      return storage_error(file, ENOSPC);
    case SQLITE_READONLY:
    case SQLITE_PERM:
      return storage_error(file, EACCES);
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
      return storage_error(file, system_error != 0 ? system_error : EIO);
    case SQLITE_NOTADB:
      return storage_error(file, "it is not a database", "move that file away");
    case SQLITE_CORRUPT:
      return storage_error(file, "it is damaged", "restore it from a backup");
    case SQLITE_BUSY:
      return {ErrorCode::kUnavailable,
              std::format("another process has been writing to {} for over {} seconds; if it is suspended, continue "
                          "or end it",
                          file.string(), kPatience.count())};
    default:
      return {ErrorCode::kInternal, "SQLite: " + std::string(detail)};
  }
}

}  // namespace vouch::store::sqlite
