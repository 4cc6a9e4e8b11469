#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knowledge/library/passage.hpp"

/// What counts against a passage, whatever it says.
namespace vouch::search {

enum class Doubt : std::uint8_t { kNone, kDraft, kPerhapsSuperseded };

/// Why its document may not be the rule on that day.
Doubt doubt_about(const library::Passage& passage, Date as_of);

/// Those of `known` that the question names, by label or by country; if none, the asker's own, if they have one.
std::vector<std::string> preferred_jurisdictions(std::string_view question, std::span<const std::string> known,
                                                 const std::string& askers);

}  // namespace vouch::search
