#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/core/result.hpp"
#include "base/system/file_descriptor.hpp"

namespace vouch::system {

/// The whole of a file or pipe. NotFound: it is absent. Invalid: it is a folder, or this user may not read it.
/// TooLarge: it holds more than `max_bytes`.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// The file's SHA-256, as `sha256` gives it. Fails as `read_file` does.
Result<std::string> sha256_of_file(const std::filesystem::path& path);

/// Readers, in any process, see the old bytes or the new, and success means that the new survive a crash.
/// Of two writers the later wins. The file is private to the user. Storage: the old bytes are still there.
Result<void> write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

/// Makes the folder and its parents if need be, the folder private to the user. One that exists keeps its mode.
/// Storage: it cannot be made or written.
Result<void> ensure_writable_folder(const std::filesystem::path& path);

/// Writes all of `bytes` to an open file; `path` is for the message.
Result<void> write_all(const FileDescriptor& file, std::string_view bytes, const std::filesystem::path& path);

}  // namespace vouch::system
