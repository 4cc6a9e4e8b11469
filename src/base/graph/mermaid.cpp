#include "base/graph/wiring.hpp"

namespace vouch::graph::detail {
namespace {

/// A name goes only in a label, since as an id it could be one of Mermaid's own words, such as "end".
std::string id_of(const Wiring& wiring, std::string_view name) {
  if (name == kStart) return "START";
  if (name == kEnd) return "END";
  return "n" + std::to_string(wiring.node(name) - wiring.nodes.data() + 1);
}

std::string label_of(std::string_view name) {
  std::string label = "\"";
  for (const char character : name) {
    const bool is_markup = std::string_view("\"#&<>`\n").contains(character);
    label += is_markup ? "#" + std::to_string(character) + ";" : std::string(1, character);
  }
  return label + "\"";
}

}  // namespace

std::string draw_mermaid(const Wiring& wiring) {
  std::string drawing = "flowchart TD\n  START([\"start\"])\n";
  for (const Node& node : wiring.nodes) {
    const std::string label = label_of(node.name);
    drawing += "  " + id_of(wiring, node.name) + (node.split ? "[[" + label + "]]\n" : "[" + label + "]\n");
  }
  drawing += "  END([\"end\"])\n";
  for (const Exit& exit : wiring.exits) {
    for (const std::string& target : exit.targets) {
      drawing += "  " + id_of(wiring, exit.from) + (exit.branch ? " -.-> " : " --> ") + id_of(wiring, target) + "\n";
    }
  }
  return drawing;
}

}  // namespace vouch::graph::detail
