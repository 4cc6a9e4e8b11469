#include "knowledge/index/segment_chain.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <sstream>

#include "base/observe/log.hpp"
#include "base/system/file_errors.hpp"

namespace vouch::index {
namespace {

/// Segments merge when the later ones together are this many times the first, so each passage is indexed a
/// logarithmic number of times.
constexpr std::int64_t kMergeRatio = 3;

/// A segment is built again when more than one row in this many is removed.
constexpr std::int64_t kRowsForARemovedOne = 4;

bool holds_purged(const Segment& segment, const library::Catalog& catalog) {
  return std::ranges::any_of(segment.passage_ids(), [&](library::PassageId id) { return catalog.is_purged(id); });
}

bool is_worn(const Segment& segment, const library::Catalog& catalog) {
  const auto ids = segment.passage_ids();
  const auto removed = std::ranges::count_if(ids, [&](library::PassageId id) { return catalog.is_removed(id); });
  return removed * kRowsForARemovedOne > std::ssize(ids);
}

void remove_file(const std::filesystem::path& path) {
  std::error_code ignored;  // Another process may have been first.
  std::filesystem::remove(path, ignored);
}

}  // namespace

std::filesystem::path SegmentChain::path_of(LogRange range) const {
  return folder_ / std::format("{}-{}.segment", range.after, range.through);
}

std::set<LogRange> SegmentChain::saved_ranges() const {
  std::set<LogRange> ranges;
  std::error_code no_folder;
  for (const auto& file : std::filesystem::directory_iterator(folder_, no_folder)) {
    LogRange range;
    char dash = 0;
    std::istringstream(file.path().filename()) >> range.after >> dash >> range.through;
    if (range.after < range.through && file.path() == path_of(range)) ranges.insert(range);
  }
  return ranges;
}

Result<std::optional<Segment>> SegmentChain::reuse(store::Reader& reader, LogRange range,
                                                   std::span<const Segment> known,
                                                   const library::Catalog& catalog) const {
  const auto held = std::ranges::find(known, range, &Segment::range);
  if (held != known.end() && !holds_purged(*held, catalog) &&
      VOUCH_TRY(library::log_holds(reader, log_, range.through, held->stamp))) {
    return *held;
  }
  auto opened = open_segment(path_of(range));
  if (opened && opened->range == range && VOUCH_TRY(library::log_holds(reader, log_, range.through, opened->stamp))) {
    if (!holds_purged(*opened, catalog)) return *std::move(opened);
    remove_file(path_of(range));
    return std::nullopt;
  }
  if (opened || opened.error().code != ErrorCode::kNotFound) {
    log::warning(std::format("rebuilding {}: {}", path_of(range).string(),
                             opened ? "it is from another database" : opened.error().message));
    remove_file(path_of(range));
  }
  return std::nullopt;
}

Result<Segment> SegmentChain::build(store::Reader& reader, LogRange at_most, bool may_stay_in_memory) const {
  Segment segment{.range = {at_most.after, at_most.after}};
  for (const auto& entry : VOUCH_TRY(library::log_entries(reader, log_, at_most.after + 1, at_most.through))) {
    if (segment.passages > 0 && segment.passages + entry.passages > limits_.segment_passages) break;
    segment.range.through = entry.position;
    segment.stamp = entry.stamp;
    segment.passages += entry.passages;
  }
  if (segment.stamp.empty()) return fail(ErrorCode::kInternal, std::format("the log of {} has a gap", log_));
  const auto payload = std::make_shared<std::string>(VOUCH_TRY(build_(reader, segment.range)));
  segment.payload = *payload;
  segment.owner = payload;
  if (may_stay_in_memory && segment.range == at_most && segment.passages < limits_.delta_passages) return segment;
  if (const auto saved = save_segment(segment, path_of(segment.range)); !saved) {
    log::warning("keeping part of the index in memory: " + saved.error().message);
    segment.saved = true;  // As good as saved for this process: it is not built again at each change.
    return segment;
  }
  return open_segment(path_of(segment.range)).value_or(segment);
}

Result<std::vector<Segment>> SegmentChain::cover(store::Reader& reader, const library::LogEntry& head,
                                                 std::span<const Segment> known,
                                                 const library::Catalog& catalog) const {
  std::set<LogRange> candidates = saved_ranges();
  for (const Segment& segment : known) {
    if (segment.saved || segment.range.through == head.position) candidates.insert(segment.range);
  }
  std::erase_if(candidates, [&](LogRange range) { return range.through > head.position; });
  std::vector<Segment> chain;
  for (std::int64_t covered = 0; covered < head.position;) {
    const auto later = candidates.lower_bound({covered + 1, 0});
    if (later != candidates.begin() && std::prev(later)->after == covered) {
      const LogRange longest = *std::prev(later);
      candidates.erase(longest);
      auto segment = VOUCH_TRY(reuse(reader, longest, known, catalog));
      if (!segment) continue;
      chain.push_back(*std::move(segment));
    } else {
      const bool last = later == candidates.end();
      chain.push_back(VOUCH_TRY(build(reader, {covered, last ? head.position : later->after}, last)));
    }
    covered = chain.back().range.through;
  }
  return chain;
}

Result<bool> SegmentChain::merge(store::Reader& reader, std::span<const Segment> segments,
                                 const library::Catalog& catalog) const {
  if (!segments.empty() && !segments.back().saved) segments = segments.first(segments.size() - 1);
  bool merged = false;
  for (std::size_t first = 0; first < segments.size(); ++first) {
    std::size_t last = first;
    std::int64_t total = segments[first].passages;
    while (last + 1 < segments.size() && total + segments[last + 1].passages <= limits_.segment_passages) {
      total += segments[++last].passages;
    }
    if (total - segments[first].passages < kMergeRatio * segments[first].passages) last = first;
    if (last == first && !is_worn(segments[first], catalog)) continue;
    const LogRange whole{segments[first].range.after, segments[last].range.through};
    VOUCH_TRY(build(reader, whole, false));
    for (const LogRange part : saved_ranges()) {
      if (part != whole && part.after >= whole.after && part.through <= whole.through) remove_file(path_of(part));
    }
    merged = true;
    first = last;
  }
  return merged;
}

Result<void> delete_purged_segments(const std::filesystem::path& folder, const library::Catalog& catalog) {
  namespace fs = std::filesystem;
  std::error_code error;
  for (fs::recursive_directory_iterator file(folder, error), end; !error && file != end; file.increment(error)) {
    if (std::error_code gone; !file->is_regular_file(gone)) continue;
    // One that does not open may be half written, and cannot be shown to be clean.
    const auto segment = open_segment(file->path());
    if (segment && !holds_purged(*segment, catalog)) continue;
    if (fs::remove(file->path(), error); error) return system::write_failure(file->path(), error.value());
  }
  if (error && error != std::errc::no_such_file_or_directory) return system::write_failure(folder, error.value());
  return {};
}

}  // namespace vouch::index
