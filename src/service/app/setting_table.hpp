#pragma once

#include <span>
#include <string>
#include <string_view>

#include "service/app/settings.hpp"

namespace vouch::app {

/// A value as it was written.
struct Written {
  std::string text;
  std::filesystem::path base;  ///< What a relative path starts from; empty for the current folder.
};

struct Setting {
  std::string_view name;  ///< In vouch.yaml. Its variable is "VOUCH_" and this in capitals.
  Result<void> (*apply)(const Written& value, Settings& settings);
};

std::span<const Setting> setting_table();

}  // namespace vouch::app
