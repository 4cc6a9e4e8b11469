#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/graph/checkpoint.hpp"
#include "base/jobs/lease.hpp"

namespace vouch::graph::detail {

/// Everything that a run's holder writes, each write under its lease. The tasks of a fan-out may call `once` together.
class Journal {
 public:
  Journal(jobs::Lease& lease, std::string run_id) : lease_(lease), run_id_(std::move(run_id)) {}

  /// Takes over what an earlier holder had finished of the unsaved step.
  Result<void> recall(store::Reader& reader);

  /// The result saved under `name` in this step, or else that of `call`, once it has been saved.
  Result<std::string> once(std::string_view name, const Context::Call& call, jobs::Progress progress);

  /// Saves the step with its rows, and forgets its calls. If the run stops here, its job ends in the same commit.
  Result<void> commit(const Checkpoint& checkpoint, const store::Write& rows);

  /// A write of this step that failed through no fault of the node's: the database's, or a lost lease.
  std::optional<Error> trouble() const;

 private:
  Result<void> note_trouble(Result<void> written);

  jobs::Lease& lease_;
  const std::string run_id_;
  mutable std::mutex mutex_;  // Guards everything below.
  std::map<std::string, std::string> calls_;
  std::optional<Error> trouble_;
};

}  // namespace vouch::graph::detail
