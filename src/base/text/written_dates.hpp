#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/core/clock.hpp"

/// Dates and numbers as documents write them, in text that has been through `text::fold`.
namespace vouch::text {

/// A regular expression, with no group, for a whole date: 2024-05-01, 二〇二四年五月一日, 1 May 2024, 13/05/2024.
const std::string& date_expression();

/// Of text that `date_expression` matched. Nothing if no such day exists, or if day and month could be swapped.
std::optional<Date> read_date(std::string_view written);

/// Of digits, or of a Chinese numeral.
std::optional<std::int64_t> read_number(std::string_view written);

}  // namespace vouch::text
