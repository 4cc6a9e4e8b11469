#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "base/store/database.hpp"

namespace vouch::store {

/// Opens the file, or makes it and its folder for this user alone. Storage: it cannot be written, or is no database.
Result<std::unique_ptr<Database>> open_sqlite(const std::filesystem::path& path);

/// Connects to "postgresql://…". Invalid: not such a URL. Unavailable: the server did not let us in.
/// No error from it, now or later, holds the password.
Result<std::unique_ptr<Database>> open_postgres(std::string_view url);

}  // namespace vouch::store
