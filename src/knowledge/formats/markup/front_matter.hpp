#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/result.hpp"

namespace vouch::formats {

using Properties = std::map<std::string, std::vector<std::string>>;

/// Removes the YAML between the "---" lines that open `text`, if there is any, and gives its values. A nested key
/// reads "outer.inner". Broken front matter is an error, since it may have been meant to restrict the document.
Result<Properties> take_front_matter(std::string_view& text);

}  // namespace vouch::formats
