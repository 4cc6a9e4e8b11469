#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "knowledge/formats/extracted.hpp"
#include "knowledge/library/labels.hpp"

namespace vouch::ingest {

/// The dates that a document gives for the whole of itself, not for a clause or for another document. It gives none
/// that is ambiguous, or that it contradicts.
library::Labels validity_in(const formats::Extracted& document);

/// The same, but one whose title, file name or opening says that it is repealed, with no date, ends before `today`.
library::Labels validity_on(Date today, const formats::Extracted& document, const std::filesystem::path& file);

/// The folded lines above a document's first section, where it speaks of itself.
std::vector<std::string> opening_lines(const formats::Extracted& document);

}  // namespace vouch::ingest
