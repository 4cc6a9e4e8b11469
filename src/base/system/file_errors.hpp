#pragma once

#include <expected>
#include <filesystem>

#include "base/core/result.hpp"

/// An `errno` into a message that names the path, the user and the cure.
namespace vouch::system {

/// NotFound: there is no such file. Invalid: it is a folder, or this user may not read it. Otherwise Storage.
std::unexpected<Error> read_failure(const std::filesystem::path& path, int error_number);

/// Always Storage.
std::unexpected<Error> write_failure(const std::filesystem::path& path, int error_number);

}  // namespace vouch::system
