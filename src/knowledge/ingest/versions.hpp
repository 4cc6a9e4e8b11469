#pragma once

#include <filesystem>

#include "knowledge/formats/extracted.hpp"
#include "knowledge/library/clues.hpp"

namespace vouch::ingest {

struct Signs {
  bool draft = false;
  std::vector<library::Clue> clues;
};

/// What a document's title, file name, opening lines and repeal clauses say of its place among its versions. `file` is
/// empty for one of many documents in a file.
Signs signs_in(const formats::Extracted& document, const std::filesystem::path& file);

}  // namespace vouch::ingest
