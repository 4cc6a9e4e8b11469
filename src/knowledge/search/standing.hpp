#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knowledge/library/passage.hpp"

/// What counts against a passage, whatever it says.
namespace vouch::search {

enum class Doubt : std::uint8_t { kNone, kDraft, kPerhapsSuperseded, kNotYet };

/// Whether the sentence says that it holds from a day after `as_of`, and the question does not look ahead.
bool is_not_yet(std::string_view sentence, std::string_view question, Date as_of);

/// Why the passage may not be the rule on that day.
Doubt doubt_about(const library::Passage& passage, std::string_view question, Date as_of);

/// Those of `known` that the question names, by label or by country; if none, the asker's own, if they have one.
std::vector<std::string> preferred_jurisdictions(std::string_view question, std::span<const std::string> known,
                                                 const std::string& askers);

}  // namespace vouch::search
