#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace vouch::agent {

/// Whether a question leans on the one before it: "and how do I cancel it?", "what about credit cards?", 怎么挂失？
bool may_follow_up(std::string_view question);

/// The question before, standing alone, and what the library says of it.
struct Previous {
  std::string_view question;
  std::string_view
      topic;  ///< The title of the document that it is about, which tells its subject from its other words.
  std::function<float(std::string_view word)> rarity;
};

/// Every word of it is the asker's own.
struct Standalone {
  std::string question;
  std::string otherwise;  ///< Another reading, where the wording allows two.
  std::string focus;      ///< X in "what about X?". An answer that does not speak of it answers the earlier question.

  bool operator==(const Standalone&) const = default;
};

Standalone stand_alone(std::string_view question, const Previous& previous);

}  // namespace vouch::agent
