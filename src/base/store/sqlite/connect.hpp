#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "base/store/connection.hpp"

namespace vouch::store::sqlite {

enum class Access : std::uint8_t { kRead, kWrite };

/// A connection to a file that exists. A statement that meets another process's lock waits for it.
Result<std::unique_ptr<Connection>> connect(const std::filesystem::path& file, Access access);

}  // namespace vouch::store::sqlite
