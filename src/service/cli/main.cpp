#include <csignal>
#include <tuple>
#include <vector>

#include "knowledge/formats/contained.hpp"
#include "service/cli/program.hpp"

int main(int count, char** arguments, char** variables) {
  // So that passing the limit on file size is an error with a message, like a full disk.
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);

  if (count == 3 && arguments[1] == vouch::formats::kParserArgument)
    return vouch::formats::serve_as_parser(arguments[2]);

  std::map<std::string, std::string> environment;
  for (; *variables != nullptr; ++variables) {
    const std::string_view variable = *variables;
    const std::size_t equals = variable.find('=');
    environment.emplace(variable.substr(0, equals), variable.substr(equals + 1));
  }
  const std::vector<std::string> words(arguments + 1, arguments + count);
  return static_cast<int>(vouch::cli::run_program(words, std::move(environment)));
}
