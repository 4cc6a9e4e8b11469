#pragma once

#include <string>
#include <vector>

namespace vouch::policy {

struct GateRules {
  double answer_at = 0.7;  ///< The least confidence that is answered. Higher means fewer wrong answers, more tickets.
  double retry_at = 0.4;   ///< From here up a run may rewrite `max_rewrites` times; below it, once.
  int max_rewrites = 2;

  bool operator==(const GateRules&) const = default;
};

struct Policy {
  GateRules gate;
  /// Groups of phrases that mean the same, in any language. A weak search is tried again with another of the group.
  std::vector<std::vector<std::string>> glossary;
  /// What an asker is told when their question goes to an expert. Empty for the built-in words, in their language.
  std::string fallback_message;
  /// Differs whenever the rest does.
  std::string version = "default";
};

}  // namespace vouch::policy
