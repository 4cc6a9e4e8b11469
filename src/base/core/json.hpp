#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "base/core/result.hpp"

namespace vouch {

/// Keeps keys in the order written. A source file that looks inside one includes <nlohmann/json.hpp>.
using Json = nlohmann::ordered_json;

/// Invalid: not JSON or not UTF-8, with the place. TooLarge: nested more than 64 deep, or an object of over 1,000 keys.
Result<Json> parse_json(std::string_view text);

/// Never throws: bytes that are not UTF-8 become U+FFFD. `indent` below zero gives one line.
std::string dump_json(const Json& value, int indent = -1);

}  // namespace vouch
