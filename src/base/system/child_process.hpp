#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/result.hpp"

namespace vouch::system {

/// A program to run without a shell. Of our environment it sees only what finds programs, fonts and data: no secrets.
struct Command {
  std::filesystem::path program;
  std::vector<std::string> arguments;
  std::vector<std::string> environment;  ///< More variables, as "NAME=value".
  std::string_view input;                ///< Its standard input: a file that it may seek in, or open as /dev/stdin.

  std::chrono::milliseconds time_limit = std::chrono::minutes(1);
  std::size_t memory_limit = std::size_t{4} << 30;  ///< Bytes of address space, for each of its processes.
  std::size_t output_limit = std::size_t{1} << 30;

  /// If set, is given the output piece by piece, and none is kept or counted.
  std::function<void(std::string_view)> on_output;
};

struct Finished {
  int status = 0;
  std::string output;
  std::string errors;  ///< The first 64 KB of standard error.
};

/// Runs the command to its end. Whatever it started is ended too, and it dies if we do. Any thread may call this.
/// Deadline, TooLarge: past the limit on time or output. Unavailable: it could not start. Invalid: it crashed.
Result<Finished> run(const Command& command);

/// The first executable file of that name in an absolute folder of PATH.
std::optional<std::filesystem::path> find_program(std::string_view name);

}  // namespace vouch::system
