#pragma once

#include <cstddef>
#include <string>

namespace vouch {

/// A part of a list that is ordered by id.
struct Page {
  std::size_t limit = 50;
  std::string after;  ///< The last id of the page before; empty for the first page.
};

}  // namespace vouch
