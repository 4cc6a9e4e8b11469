#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <mutex>

#include "knowledge/index/segment_chain.hpp"
#include "knowledge/index/view.hpp"

namespace vouch::index {

/// The keyword and vector indexes, derived from the database and kept in `folder`. Any thread may call any method.
class Index {
 public:
  /// `embedder` is the id of the model whose vectors are searched.
  Index(store::Database& database, const std::filesystem::path& folder, const std::string& embedder,
        ChainLimits limits = {});

  /// Sees every change that was committed before the call, by any process.
  Result<View> view(const library::Filter& filter);

  /// Indexes the latest changes now, so that no question has to.
  Result<void> catch_up();

  /// Catches up, then merges small segments and drops removed passages. It can take seconds, and holds up no search.
  Result<void> compact();

  /// Leaves no purged passage in its files or its memory. It costs one query if nothing was purged since the last call.
  Result<void> follow_purges();

 private:
  Result<std::shared_ptr<const Snapshot>> current();
  /// With `reopen`, segments come from their files, which may have been built again.
  Result<std::shared_ptr<const Snapshot>> reload(bool reopen = false);

  store::Database& database_;
  std::filesystem::path folder_;
  std::atomic<std::int64_t> purges_followed_ = 0;
  SegmentChain keywords_;
  SegmentChain vectors_;
  std::mutex reloading_;
  std::atomic<std::shared_ptr<const Snapshot>> snapshot_ = std::make_shared<const Snapshot>();
};

}  // namespace vouch::index
