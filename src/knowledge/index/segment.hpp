#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/core/result.hpp"
#include "knowledge/library/passage.hpp"

namespace vouch::index {

/// The changes of a log after position `after`, up to and including `through`.
struct LogRange {
  std::int64_t after = 0;
  std::int64_t through = 0;

  auto operator<=>(const LogRange&) const = default;
};

/// The immutable index of a range of changes, mapped from a file or held in memory. Copies share their bytes.
struct Segment {
  LogRange range;
  std::string stamp;          ///< Of the log at `range.through`.
  std::int64_t passages = 0;  ///< How many the changes added, removed ones too.
  std::string_view payload;
  std::shared_ptr<const void> owner;
  bool saved = false;

  /// By row. Every kind of payload begins with them.
  std::span<const library::PassageId> passage_ids() const;
};

Result<void> save_segment(const Segment& segment, const std::filesystem::path& path);

/// Invalid: the file is damaged, or is not a segment of this format.
Result<Segment> open_segment(const std::filesystem::path& path);

}  // namespace vouch::index
