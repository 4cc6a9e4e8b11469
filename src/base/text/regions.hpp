#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vouch::text {

/// What a region code such as "DE" or "EU" is called in English and Chinese. Empty for anything else.
std::vector<std::string> region_names(std::string_view code);

}  // namespace vouch::text
