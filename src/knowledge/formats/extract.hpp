#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/result.hpp"
#include "knowledge/formats/extracted.hpp"
#include "knowledge/formats/limits.hpp"

namespace vouch::formats {

struct Extraction {
  std::vector<Extracted> documents;  ///< At least one, and each has text.
  std::vector<Error> problems;       ///< Parts that could not be read while the rest was, such as a line or a page.
};

/// Whether `extract` knows the name's extension, in any case.
bool is_supported(const std::filesystem::path& name);

/// Reads a file's bytes as the format that its name gives. Any thread may call it. No message repeats the name.
/// Invalid: empty, locked, damaged or of another format. TooLarge: past a limit. Unavailable: needs a program that is
/// not installed.
Result<Extraction> extract(const std::filesystem::path& name, std::string_view bytes);

/// The blocks, one a line: the text that is indexed.
std::string plain_text(const Extracted& document);

}  // namespace vouch::formats
