#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "knowledge/library/labels.hpp"

namespace vouch::ingest {

using Properties = std::map<std::string, std::vector<std::string>>;

constexpr std::array<std::string_view, 7> kLabelKeys{"source", "kind",       "jurisdiction", "scopes",
                                                     "scope",  "valid_from", "valid_until"};

/// In lower case, and with "_" for "-" or a space.
std::string plain_key(std::string_view written);

/// The labels in a file's front matter. Keys match in their plain form; others are ignored. Commas part scopes.
/// Invalid: a value is wrong, with its key.
Result<library::Labels> labels_from(const Properties& properties);

}  // namespace vouch::ingest
