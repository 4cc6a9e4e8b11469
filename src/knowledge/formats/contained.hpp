#pragma once

#include <chrono>

#include "knowledge/formats/extract.hpp"

/// Reads the formats that go through libzip, libxml2 and cmark in a child process, so that a file which crashes or
/// hangs one of them fails alone.
namespace vouch::formats {

/// `program kParserArgument EXTENSION` must exit with `serve_as_parser(EXTENSION)`.
inline constexpr std::string_view kParserArgument = "--parse-standard-input";

struct Containment {
  std::filesystem::path program;  ///< Empty reads every file in this process.
  std::chrono::milliseconds time_limit = std::chrono::minutes(5);
};

/// As `extract`. Invalid: the parser crashed or ran out of memory. Deadline: it ran out of time.
Result<Extraction> extract_contained(const Containment& containment, const std::filesystem::path& name,
                                     std::string_view bytes);

/// The child's side: reads the file on standard input, and writes the result to standard output.
int serve_as_parser(std::string_view extension);

}  // namespace vouch::formats
