#include <algorithm>
#include <set>

#include "base/graph/wiring.hpp"

namespace vouch::graph::detail {
namespace {

using Names = std::set<std::string_view>;
using Faults = std::vector<std::string>;

std::string quote(std::string_view name) { return "\"" + std::string(name) + "\""; }

enum class Direction : std::uint8_t { kForward, kBackward };

Names reachable(const Wiring& wiring, std::string_view origin, Direction direction) {
  Names found{origin};
  for (std::size_t before = 0; before != found.size();) {
    before = found.size();
    for (const Exit& exit : wiring.exits) {
      for (const std::string& target : exit.targets) {
        if (direction == Direction::kForward && found.contains(exit.from)) found.insert(target);
        if (direction == Direction::kBackward && found.contains(target)) found.insert(exit.from);
      }
    }
  }
  return found;
}

void check_nodes(const Wiring& wiring, Faults& faults) {
  const Names from_start = reachable(wiring, kStart, Direction::kForward);
  const Names to_end = reachable(wiring, kEnd, Direction::kBackward);
  Names seen;
  for (const Node& node : wiring.nodes) {
    const std::string subject = "node " + quote(node.name);
    if (!seen.insert(node.name).second) {
      faults.push_back(subject + " is defined twice");
      continue;
    }
    if (node.name.empty() || node.name.starts_with('(')) {
      faults.push_back(subject + " needs a name, and one that does not begin with a bracket");
    }
    if (node.options.attempts < 1 || node.options.parallel_tasks < 1) {
      faults.push_back(subject + " needs at least one attempt and one parallel task");
    }
    if (!from_start.contains(node.name)) faults.push_back(subject + " cannot be reached from the start");
    if (wiring.exit(node.name) == nullptr) {
      faults.push_back(subject + " is a dead end");
    } else if (!to_end.contains(node.name)) {
      faults.push_back(subject + " has no way to the end");
    }
  }
}

void check_exits(const Wiring& wiring, Faults& faults) {
  if (wiring.exit(kStart) == nullptr) faults.emplace_back("no edge leaves the start");
  Names seen;
  for (const Exit& exit : wiring.exits) {
    const std::string from = quote(exit.from);
    if (!seen.insert(exit.from).second) faults.push_back(from + " has more than one edge or branch");
    if (exit.from != kStart && wiring.node(exit.from) == nullptr) {
      faults.push_back("an edge or branch leaves " + from + ", which is not a node");
    }
    if (exit.from == kStart && (exit.branch || std::ranges::contains(exit.targets, kEnd))) {
      faults.emplace_back("the start needs a plain edge to a node");
    }
    if (exit.targets.empty()) faults.push_back("the branch after " + from + " lists no target");
    for (const std::string& target : exit.targets) {
      if (target != kEnd && wiring.node(target) == nullptr) {
        faults.push_back(from + " leads to " + quote(target) + ", which is not a node");
      }
    }
  }
}

}  // namespace

Result<void> check(const Wiring& wiring) {
  Faults faults;
  check_exits(wiring, faults);
  check_nodes(wiring, faults);
  if (faults.empty()) return {};
  std::string message = "the graph " + wiring.name + " is wired wrongly:";
  for (const std::string& fault : faults) message += "\n  " + fault;
  return fail(ErrorCode::kInvalid, std::move(message));
}

}  // namespace vouch::graph::detail
