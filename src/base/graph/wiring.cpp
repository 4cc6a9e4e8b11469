#include "base/graph/wiring.hpp"

#include <algorithm>

#include "base/store/guarded.hpp"

namespace vouch::graph::detail {

const Node* Wiring::node(std::string_view node_name) const {
  const auto found = std::ranges::find(nodes, node_name, &Node::name);
  return found == nodes.end() ? nullptr : &*found;
}

const Exit* Wiring::exit(std::string_view from) const {
  const auto found = std::ranges::find(exits, from, &Exit::from);
  return found == exits.end() ? nullptr : &*found;
}

Result<Route> Wiring::route(std::string_view from, const std::any& state, Deadline deadline) const {
  const Exit* way_out = exit(from);
  if (way_out == nullptr) return no_such_node(from);
  if (!way_out->branch) return Route{.to = way_out->targets.front()};
  Route chosen = VOUCH_TRY(store::guarded([&]() -> Result<Route> { return way_out->branch(state, deadline); }));
  if (std::ranges::contains(way_out->targets, chosen.to)) return chosen;
  return fail(ErrorCode::kInternal,
              "the branch after \"" + way_out->from + "\" chose \"" + chosen.to + "\", which it does not list");
}

std::unexpected<Error> Wiring::no_such_node(std::string_view node_name) const {
  return fail(ErrorCode::kInternal, "the graph " + name + " has no node \"" + std::string(node_name) + "\"");
}

}  // namespace vouch::graph::detail
