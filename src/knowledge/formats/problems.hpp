#pragma once

#include <cstddef>
#include <format>
#include <string_view>
#include <vector>

#include "base/core/result.hpp"

namespace vouch::formats {

/// The parts of a file that could not be read. The first hundred are named, and the rest are counted.
class Problems {
 public:
  /// `parts` is what they are called, such as "lines".
  explicit Problems(std::string_view parts) : parts_(parts) {}

  void add(std::string_view place, const Error& error) {
    if (++count_ <= kMaxNamed) named_.push_back(fail_in(place, error).error());
  }

  std::vector<Error> list() && {
    if (count_ > kMaxNamed) {
      named_.push_back({ErrorCode::kInvalid, std::format("{} more {} could not be read", count_ - kMaxNamed, parts_)});
    }
    return std::move(named_);
  }

 private:
  static constexpr std::size_t kMaxNamed = 100;

  std::string_view parts_;
  std::vector<Error> named_;
  std::size_t count_ = 0;
};

}  // namespace vouch::formats
