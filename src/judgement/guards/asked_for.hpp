#pragma once

#include <cstdint>
#include <string_view>

namespace vouch::guards {

/// The kind of thing that a question asks for, where its wording shows that. Only the evidence can show
/// that it is a whole table.
enum class AskedFor : std::uint8_t { kAnything, kYesOrNo, kSteps, kWholeTable, kMoney, kDuration, kTime, kNumber };

AskedFor asked_for(std::string_view question);

inline bool is_figure(AskedFor kind) { return kind >= AskedFor::kMoney; }

/// Whether the text states such a figure. "Free" is a price, and "at once" a duration. True for what is not a figure.
bool states(AskedFor kind, std::string_view text);

}  // namespace vouch::guards
