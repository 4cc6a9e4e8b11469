#pragma once

#include <filesystem>
#include <string_view>

#include "base/core/result.hpp"

namespace vouch::store::sqlite {

/// Why the system would not let us write `file` or its folder, from an `errno`.
Error storage_error(const std::filesystem::path& file, int system_error);

/// An extended result code of SQLite's, in words that say what to do. `detail` is SQLite's own message.
Error explain(const std::filesystem::path& file, int code, int system_error, std::string_view detail);

}  // namespace vouch::store::sqlite
