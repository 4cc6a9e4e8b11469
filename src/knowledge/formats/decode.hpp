#pragma once

#include <string>
#include <string_view>

#include "base/core/result.hpp"

namespace vouch::formats {

/// A text file's bytes as UTF-8, with no byte-order mark and with "\n" for every line ending. Reads UTF-8, UTF-16,
/// GBK, GB18030, Big5 and Windows-1252. Invalid: binary, damaged, or in another encoding.
Result<std::string> decode(std::string_view bytes);

}  // namespace vouch::formats
