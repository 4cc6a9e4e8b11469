#pragma once

#include <functional>
#include <set>
#include <span>
#include <vector>

#include "knowledge/index/segment.hpp"
#include "knowledge/library/catalog.hpp"

namespace vouch::index {

struct ChainLimits {
  /// Fewer passages than this at the end of the log stay in memory, and are indexed again at each change.
  std::int64_t delta_passages = 256;
  /// Merging stops here, which bounds the time and memory that building one segment takes.
  std::int64_t segment_passages = 100'000;
};

/// Keeps a folder of segments that cover a log from its start to its head, end to end. The files are only a cache:
/// processes share them without a lock, and one that is missing, damaged or from another database is built again.
class SegmentChain {
 public:
  using Build = std::function<Result<std::string>(store::Reader&, LogRange)>;

  SegmentChain(std::filesystem::path folder, std::string log, Build build, ChainLimits limits)
      : folder_(std::move(folder)), log_(std::move(log)), build_(std::move(build)), limits_(limits) {}

  const std::string& log() const { return log_; }

  /// The segments up to `head`, using those in `known` again where they still fit. None holds a purged passage.
  Result<std::vector<Segment>> cover(store::Reader& reader, const library::LogEntry& head,
                                     std::span<const Segment> known, const library::Catalog& catalog) const;

  /// Merges neighbours of like size, and builds again any segment with many removed passages. Either drops those, and
  /// deletes the files that it replaces. Whether anything was built.
  Result<bool> merge(store::Reader& reader, std::span<const Segment> segments, const library::Catalog& catalog) const;

 private:
  std::filesystem::path path_of(LogRange range) const;
  std::set<LogRange> saved_ranges() const;
  Result<std::optional<Segment>> reuse(store::Reader& reader, LogRange range, std::span<const Segment> known,
                                       const library::Catalog& catalog) const;
  Result<Segment> build(store::Reader& reader, LogRange at_most, bool may_stay_in_memory) const;

  std::filesystem::path folder_;
  std::string log_;
  Build build_;
  ChainLimits limits_;
};

/// Deletes every file below `folder` that may hold a purged passage, whichever embedder or release made it.
Result<void> delete_purged_segments(const std::filesystem::path& folder, const library::Catalog& catalog);

}  // namespace vouch::index
