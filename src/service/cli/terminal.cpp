#include "service/cli/terminal.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <format>
#include <nlohmann/json.hpp>

#include "base/system/file_errors.hpp"
#include "base/text/utf8.hpp"
#include "service/api/errors.hpp"

namespace vouch::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

bool steers(char32_t character) {
  const bool control = character < 0x20 || (character >= 0x7f && character < 0xa0);
  const bool reorders = (character >= 0x202a && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
  return (control && character != '\n' && character != '\t') || reorders;
}

bool write(std::FILE* stream, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const char32_t character = text::next_character(text, at);
    if (steers(character)) {
      shown += std::format("\\u{:04x}", static_cast<std::uint32_t>(character));
    } else {
      shown += character == U'\uFFFD' ? "\uFFFD" : text.substr(start, at - start);
    }
  }
  return shown;
}

Result<void> Terminal::result(const Json& value, std::string (*describe)(const Json&)) {
  return print(json_ ? dump_json(value) : describe(value));
}

Result<void> Terminal::print(std::string_view lines) {
  const std::scoped_lock lock(mutex_);
  clear_progress();
  if (write(stdout, printable(lines) + (lines.empty() || lines.ends_with('\n') ? "" : "\n"))) return {};
  return system::write_failure("standard output", errno);
}

void Terminal::progress(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  if (!quiet_until_.passed()) return;
  progress_shown_ = isatty(STDERR_FILENO) != 0;
  write(stderr, progress_shown_ ? std::string(kEraseLine) + printable(line) : printable(line) + "\n");
  quiet_until_ = Deadline::after(std::chrono::milliseconds(progress_shown_ ? 100 : 5000));
}

void Terminal::complain(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  clear_progress();
  write(stderr, "vouch: " + printable(message) + "\n");
}

void Terminal::error(const Error& error) {
  complain(error.message);
  if (!json_) return;
  std::ignore = print(dump_json({{"error", {{"code", api::kind_of(error.code).code}, {"message", error.message}}}}));
}

void Terminal::clear_progress() {
  if (std::exchange(progress_shown_, false)) write(stderr, kEraseLine);
}

}  // namespace vouch::cli
