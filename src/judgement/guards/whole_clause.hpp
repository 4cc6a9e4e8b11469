#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/text/utf8.hpp"
#include "judgement/guards/asked_for.hpp"

namespace vouch::guards {

/// What must be quoted from a section so that the sentences at `answering` do not mislead: each in whole, with what it
/// refers back to, its conditions and exceptions, and the list that it introduces or belongs to. Only a single figure
/// may be taken from an unnumbered list without the rest. In order, with neighbours joined.
std::vector<text::Span> whole_clause(std::string_view section, std::span<const text::Span> answering, AskedFor asked);

}  // namespace vouch::guards
