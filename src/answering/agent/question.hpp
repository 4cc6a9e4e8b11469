#pragma once

#include <string>
#include <vector>

#include "base/core/clock.hpp"
#include "knowledge/access/principal.hpp"

namespace vouch::agent {

struct Question {
  std::string text;
  access::Principal asker;
  std::string run_id;           ///< Empty for a new one.
  std::string conversation_id;  ///< Empty starts a conversation.
  /// The asker's earlier messages, oldest first, from a client that keeps the conversation itself.
  std::vector<std::string> earlier;
  Date as_of;
  std::vector<std::string> sources;        ///< Empty for all.
  std::vector<std::string> jurisdictions;  ///< Empty for all, with the asker's own preferred.
};

}  // namespace vouch::agent
