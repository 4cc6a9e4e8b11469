#pragma once

#include <string_view>

#include "knowledge/formats/structure/writer.hpp"

namespace vouch::formats {

/// Writes each line of `text` as a block of its own, joining none.
void write_lines(std::string_view text, Writer& writer);

}  // namespace vouch::formats
