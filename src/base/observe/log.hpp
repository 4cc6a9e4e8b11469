#pragma once

#include <cstdint>
#include <string_view>

/// One line each, to standard error, from any thread. Control characters in a message are escaped.
namespace vouch::log {

enum class Level : std::uint8_t { kDebug, kInfo, kWarning, kError };

/// The least level that is written; kWarning until set.
void set_level(Level level);

void debug(std::string_view message);
void info(std::string_view message);
void warning(std::string_view message);
void error(std::string_view message);

}  // namespace vouch::log
