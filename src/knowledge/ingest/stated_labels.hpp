#pragma once

#include <map>
#include <string>
#include <vector>

#include "knowledge/library/document.hpp"

namespace vouch::ingest {

using Properties = std::map<std::string, std::vector<std::string>>;

/// The labels in a file's front matter. Keys match in any case, with "-", "_" or a space; others are ignored.
/// Invalid: a value is wrong, with its key.
Result<library::Labels> labels_from(const Properties& properties);

}  // namespace vouch::ingest
