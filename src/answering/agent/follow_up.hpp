#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace vouch::agent {

/// How a question leans on the one before it.
enum class Dependence : std::uint8_t {
  kNone,
  kPerhaps,   ///< It is so short that it may be a follow-up, or a new subject: 怎么挂失？
  kSubject,   ///< It asks something else about the same subject: "and how do I cancel it?"
  kQuestion,  ///< It asks the same about something else: "what about credit cards?"
};

Dependence dependence_of(std::string_view question);

/// `question` with what it takes from `previous`, which stands alone. `topic` is the title of what `previous` was
/// about, and tells its subject from its other words; every word of the result is the asker's own.
std::string stand_alone(std::string_view question, std::string_view previous, std::string_view topic);

}  // namespace vouch::agent
