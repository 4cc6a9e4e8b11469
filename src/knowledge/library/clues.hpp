#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/core/clock.hpp"

/// What shows that one document may be a newer version of another.
namespace vouch::library {

/// What a name says of its version. Zero says nothing.
struct Edition {
  std::int64_t year = 0;
  std::int64_t month_and_day = 0;  ///< 501 for the first of May.
  std::int64_t version = 0;        ///< 2'001'000 for "2.1".
  std::int64_t stage = 0;          ///< Below zero for a trial or an old copy, above for a revised one.

  bool operator==(const Edition&) const = default;
};

/// A name that a document goes by, or one that it repeals.
struct Clue {
  std::string key;  ///< A hash of the name without its edition.
  Edition edition;
  bool repeals = false;
  bool standing = false;  ///< It names standing rules, of which a later one replaces an earlier, unlike a report.
  std::optional<Date> repealed_from;  ///< Where a repeal gives its own date.

  bool operator==(const Clue&) const = default;
};

struct Relative {
  std::span<const Clue> clues;
  std::optional<Date> valid_from;
  bool draft = false;
};

/// The first day on which `newer` says that `older` is repealed, if it gives one.
std::optional<Date> day_of_repeal(const Relative& newer, const Relative& older);

/// Why `newer` seems to replace `older`, in words that quote neither. Nothing if it does not.
std::optional<std::string_view> why_it_replaces(const Relative& newer, const Relative& older);

}  // namespace vouch::library
