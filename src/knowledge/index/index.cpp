#include "knowledge/index/index.hpp"

#include <format>

#include "base/core/hash.hpp"
#include "base/text/terms.hpp"
#include "knowledge/library/removal.hpp"

namespace vouch::index {

Index::Index(store::Database& database, const std::filesystem::path& folder, const std::string& embedder,
             ChainLimits limits)
    : database_(database),
      folder_(folder),
      keywords_(folder / std::format("keywords-{}", text::kTermsVersion), std::string(library::kDocumentLog),
                KeywordSegment::build, limits),
      vectors_(
          folder / ("vectors-" + sha256(embedder).substr(0, 12)), vector_log(embedder),
          [embedder](store::Reader& reader, LogRange range) {
            return vectors_added(reader, embedder, range.after, range.through).transform(VectorSegment::build);
          },
          limits) {}

Result<View> Index::view(const library::Filter& filter) { return View(VOUCH_TRY(current()), filter); }

Result<void> Index::catch_up() {
  VOUCH_TRY(current());
  return {};
}

Result<void> Index::compact() {
  const auto snapshot = VOUCH_TRY(current());
  const bool keywords_merged = VOUCH_TRY(keywords_.merge(database_, snapshot->keywords, snapshot->catalog));
  const bool vectors_merged = VOUCH_TRY(vectors_.merge(database_, snapshot->vectors, snapshot->catalog));
  if (keywords_merged || vectors_merged) VOUCH_TRY(reload(true));
  return {};
}

Result<void> Index::follow_purges() {
  const std::int64_t purges = VOUCH_TRY(library::read_counter(database_, library::kPurgeCounter));
  if (purges == purges_followed_) return {};
  VOUCH_TRY(delete_purged_segments(folder_, VOUCH_TRY(current())->catalog));
  purges_followed_ = purges;
  return {};
}

Result<std::shared_ptr<const Snapshot>> Index::current() {
  auto snapshot = snapshot_.load();
  if (VOUCH_TRY(library::log_head(database_, keywords_.log())) == snapshot->catalog.head() &&
      VOUCH_TRY(library::log_head(database_, vectors_.log())) == snapshot->vector_head) {
    return snapshot;
  }
  return reload();
}

Result<std::shared_ptr<const Snapshot>> Index::reload(bool reopen) {
  const std::scoped_lock lock(reloading_);
  const auto before = snapshot_.load();
  const Snapshot nothing;
  const Snapshot& known = reopen ? nothing : *before;
  auto next = std::make_shared<Snapshot>();
  VOUCH_TRY(database_.read([&](store::Reader& reader) -> Result<void> {
    next->catalog = VOUCH_TRY(before->catalog.caught_up(reader));
    next->vector_head = VOUCH_TRY(library::log_head(reader, vectors_.log()));
    next->keywords = VOUCH_TRY(keywords_.cover(reader, next->catalog.head(), known.keywords, next->catalog));
    next->vectors = VOUCH_TRY(vectors_.cover(reader, next->vector_head, known.vectors, next->catalog));
    return {};
  }));
  snapshot_ = next;
  return next;
}

}  // namespace vouch::index
