#include "knowledge/formats/programs/libreoffice.hpp"

#include <filesystem>
#include <format>

#include "base/core/ids.hpp"
#include "base/system/child_process.hpp"
#include "base/system/files.hpp"
#include "knowledge/formats/limits.hpp"

namespace vouch::formats {
namespace {

constexpr auto kTimeLimit = std::chrono::minutes(5);

/// No macro runs, and no link to another file or host is followed.
constexpr std::string_view kSettings = R"(<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
</item>
</oor:items>
)";

/// A private folder that goes with its owner.
struct Scratch {
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(path, ignored); }

  std::error_code ignored;
  std::filesystem::path path =
      std::filesystem::absolute(std::filesystem::temp_directory_path(ignored) / new_id("vouch"));
};

std::string file_url(const std::filesystem::path& path) {
  std::string url = "file://";
  for (const unsigned char c : path.string()) url += c == '/' ? "/" : std::format("%{:02X}", c);
  return url;
}

}  // namespace

Result<std::string> convert_with_libreoffice(std::string_view bytes, std::string_view format) {
  const auto program = system::find_program("soffice").or_else([] { return system::find_program("libreoffice"); });
  if (!program) {
    return fail(ErrorCode::kUnavailable,
                std::format("this old format needs LibreOffice; install it, or save the file as .{}", format));
  }
  // A profile of its own lets conversions run side by side, and beside the user's own LibreOffice.
  const Scratch scratch;
  VOUCH_TRY(system::ensure_writable_folder(scratch.path));
  VOUCH_TRY(system::ensure_writable_folder(scratch.path / "user"));
  VOUCH_TRY(system::write_file_atomically(scratch.path / "user/registrymodifications.xcu", kSettings));
  const std::filesystem::path input = scratch.path / "input";
  VOUCH_TRY(system::write_file_atomically(input, bytes));

  const system::Command command{.program = *program,
                                .arguments = {"-env:UserInstallation=" + file_url(scratch.path), "--headless",
                                              "--convert-to", std::string(format), "--outdir", scratch.path, input},
                                .time_limit = kTimeLimit};
  VOUCH_TRY(system::run(command));
  auto converted = system::read_file(std::filesystem::path(input).replace_extension(format), kMaxFileBytes);
  if (converted) return converted;
  return fail(ErrorCode::kInvalid,
              std::format("LibreOffice could not convert it: it has a password or is damaged; save it as .{}", format));
}

}  // namespace vouch::formats
