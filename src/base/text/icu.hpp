#pragma once

#include <unicode/brkiter.h>

#include <stdexcept>
#include <string_view>
#include <vector>

#include "base/text/utf8.hpp"

namespace vouch::text {

/// Calls a function that takes ICU's status. These fail only when ICU's own data is missing, so failure throws.
auto icu_call(auto function) {
  UErrorCode status = U_ZERO_ERROR;
  auto result = function(status);
  if (U_FAILURE(status)) throw std::runtime_error(u_errorName(status));
  return result;
}

/// `text` cut at each of the iterator's boundaries.
inline std::vector<Span> cut(icu::BreakIterator& boundaries, std::string_view text) {
  const icu::LocalUTextPointer source(icu_call([&](UErrorCode& status) {
    return utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status);
  }));
  UErrorCode status = U_ZERO_ERROR;
  boundaries.setText(source.getAlias(), status);
  std::vector<Span> pieces;
  for (std::int32_t start = boundaries.first(), end = 0; (end = boundaries.next()) != icu::BreakIterator::DONE;
       start = end) {
    pieces.push_back({static_cast<std::size_t>(start), static_cast<std::size_t>(end)});
  }
  return pieces;
}

}  // namespace vouch::text
