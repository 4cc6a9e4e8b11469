#include "base/graph/journal.hpp"

#include "base/core/hash.hpp"

namespace vouch::graph::detail {

Result<void> Journal::recall(store::Reader& reader) {
  const store::Rows rows = VOUCH_TRY(reader.query("SELECT name, result FROM graph_calls WHERE run_id = ?", {run_id_}));
  const std::scoped_lock lock(mutex_);
  for (const store::Row& row : rows) calls_[row[0].text()] = row[1].blob();
  return {};
}

Result<std::string> Journal::once(std::string_view name, const Context::Call& call, jobs::Progress progress) {
  const std::string key = sha256(name);  // So that a name may be a whole prompt.
  {
    const std::scoped_lock lock(mutex_);
    if (const auto saved = calls_.find(key); saved != calls_.end()) return saved->second;
  }
  std::string result = VOUCH_TRY(call());
  const auto save = [&](store::Transaction& transaction) -> Result<void> {
    VOUCH_TRY(transaction.execute("INSERT INTO graph_calls VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                                  {run_id_, key, store::Blob{result}}));
    return {};
  };
  VOUCH_TRY(note_trouble(lease_.write(save, progress)));
  const std::scoped_lock lock(mutex_);
  return calls_.try_emplace(key, std::move(result)).first->second;
}

Result<void> Journal::commit(const Checkpoint& checkpoint, const store::Write& rows) {
  std::unique_lock lock(mutex_);
  const bool may_have_calls = !calls_.empty() || trouble_;  // A write that seemed to fail may have landed.
  lock.unlock();

  const auto all = [&](store::Transaction& transaction) -> Result<void> {
    if (rows) VOUCH_TRY(rows(transaction));
    if (may_have_calls) VOUCH_TRY(transaction.execute("DELETE FROM graph_calls WHERE run_id = ?", {run_id_}));
    return checkpoint.save(transaction);
  };
  VOUCH_TRY(note_trouble(checkpoint.after.run.status == Status::kRunning ? lease_.write(all) : lease_.complete(all)));

  lock.lock();
  calls_.clear();
  trouble_.reset();
  return {};
}

std::optional<Error> Journal::trouble() const {
  const std::scoped_lock lock(mutex_);
  return trouble_;
}

Result<void> Journal::note_trouble(Result<void> written) {
  if (written) return {};
  const ErrorCode code = written.error().code;
  if (lease_.lost() || code == ErrorCode::kStorage || code == ErrorCode::kUnavailable ||
      code == ErrorCode::kOverloaded) {
    const std::scoped_lock lock(mutex_);
    trouble_ = written.error();
  }
  return written;
}

}  // namespace vouch::graph::detail
