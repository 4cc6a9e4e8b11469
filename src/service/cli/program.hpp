#pragma once

#include <map>
#include <span>
#include <string>

#include "service/cli/command.hpp"

namespace vouch::cli {

/// The whole of `vouch`. `arguments` are those after the program's name.
Exit run_program(std::span<const std::string> arguments, std::map<std::string, std::string> environment);

}  // namespace vouch::cli
