#include "service/eval/work_folder.hpp"

#include <format>

#include "base/core/ids.hpp"
#include "base/system/environment.hpp"
#include "base/system/files.hpp"

namespace vouch::eval {

namespace fs = std::filesystem;

Result<std::unique_ptr<WorkFolder>> WorkFolder::temporary() {
  const fs::path path = fs::path(system::environment_variable("TMPDIR").value_or("/tmp")) / new_id("vouch-eval");
  VOUCH_TRY(system::ensure_writable_folder(path));
  return std::unique_ptr<WorkFolder>(new WorkFolder(path, true));
}

Result<std::unique_ptr<WorkFolder>> WorkFolder::kept(const fs::path& path, std::string_view contents) {
  VOUCH_TRY(system::ensure_writable_folder(path));
  const fs::path mark = path / "evaluation";
  if (fs::is_empty(path)) VOUCH_TRY(system::write_file_atomically(mark, contents));
  if (system::read_file(mark, contents.size()) != contents) {
    return fail(ErrorCode::kInvalid, std::format("{} holds something other than an evaluation of this corpus with this "
                                                 "passage size; give --work a new or empty folder",
                                                 path.string()));
  }
  return std::unique_ptr<WorkFolder>(new WorkFolder(path, false));
}

WorkFolder::~WorkFolder() {
  std::error_code ignored;
  if (temporary_) fs::remove_all(path_, ignored);
}

}  // namespace vouch::eval
