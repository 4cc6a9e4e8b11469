#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace vouch::library {

/// Lines of one text that another has replaced. Lines are numbered from 1.
struct Difference {
  std::size_t old_line = 0;
  std::size_t new_line = 0;
  std::vector<std::string_view> removed;
  std::vector<std::string_view> added;
};

/// What turns `before` into `after`, in order. The texts are aligned on lines that each has once, so the time is nearly
/// linear, and a stretch of nothing but repeated lines shows as replaced whole.
std::vector<Difference> differences(std::string_view before, std::string_view after);

}  // namespace vouch::library
