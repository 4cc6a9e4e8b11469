#pragma once

#include <string>
#include <vector>

#include "knowledge/formats/extracted.hpp"
#include "knowledge/library/labels.hpp"

namespace vouch::ingest {

/// The dates that a document gives for the whole of itself, not for a clause or for another document. It gives none
/// that is ambiguous, or that it contradicts.
library::Labels validity_in(const formats::Extracted& document);

/// The folded lines above a document's first section, where it speaks of itself.
std::vector<std::string> opening_lines(const formats::Extracted& document);

}  // namespace vouch::ingest
