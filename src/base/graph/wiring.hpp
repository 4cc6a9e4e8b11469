#pragma once

#include <any>
#include <functional>
#include <string>
#include <vector>

#include "base/graph/node.hpp"
#include "base/graph/state.hpp"

/// A graph with its types erased.
namespace vouch::graph::detail {

using Task = std::function<Result<std::any>(const Context&)>;

/// Has either `run` or, for a fan-out, `split`.
struct Node {
  std::string name;
  NodeOptions options;
  std::function<Result<Outcome<std::any>>(const std::any& state, const Context&)> run;
  std::function<std::vector<Task>(const std::any& state)> split;
};

/// The way out of a node: a branch, or else an edge to its one target.
struct Exit {
  std::string from;
  std::vector<std::string> targets;
  std::function<Route(const std::any& state, Deadline)> branch;
};

struct Wiring {
  std::string name;
  StateType type;
  std::vector<Node> nodes;
  std::vector<Exit> exits;
  std::function<Result<Aside<std::any>>(const std::any& state, const Fault&)> set_aside;

  /// Null if there is none.
  const Node* node(std::string_view node_name) const;
  const Exit* exit(std::string_view from) const;

  /// Where to go after a node. Internal: its branch threw, or chose a target that it does not list.
  Result<Route> route(std::string_view from, const std::any& state, Deadline deadline) const;

  /// The error for a name that a hook, or a run saved by another release, has and this graph has not.
  std::unexpected<Error> no_such_node(std::string_view node_name) const;
};

/// Invalid, with every fault in the wiring.
Result<void> check(const Wiring& wiring);

std::string draw_mermaid(const Wiring& wiring);

template <typename Update>
Outcome<std::any> erase(Outcome<Update> outcome) {
  return {.update = std::move(outcome.update),
          .events = std::move(outcome.events),
          .rows = std::move(outcome.rows),
          .wait_on = std::move(outcome.wait_on)};
}

}  // namespace vouch::graph::detail
