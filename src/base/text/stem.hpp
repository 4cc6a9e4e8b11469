#pragma once

#include <string>
#include <string_view>

namespace vouch::text {

/// The Porter stem of a lower-case English word.
std::string stem(std::string_view word);

}  // namespace vouch::text
