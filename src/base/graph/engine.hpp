#pragma once

#include <any>
#include <memory>

#include "base/graph/run.hpp"
#include "base/graph/wiring.hpp"
#include "base/jobs/worker.hpp"

namespace vouch::graph::detail {

/// Runner with its types erased. The contracts are written there.
class Engine {
 public:
  Engine(std::shared_ptr<const Wiring> wiring, jobs::Queue& queue, RunOptions options)
      : wiring_(std::move(wiring)), queue_(&queue), options_(options) {}

  Result<Run<std::any>> start(Start<std::any> start) const;
  Result<Run<std::any>> load(std::string_view id) const;
  Result<void> update(std::string_view id, const Change<std::any>& change) const;
  Result<void> resume(std::string_view id, const Change<std::any>& change) const;
  Result<std::vector<std::string>> resume_waiting(std::string_view key, const Change<std::any>& change) const;
  Result<Run<std::any>> finish(std::string_view id, Deadline wait_until) const;
  jobs::Duty recovery() const;

 private:
  Result<void> change_paused(std::string_view id, const Change<std::any>& change, std::string_view step) const;
  Result<void> recover(jobs::Lease& lease, const std::stop_token& stop) const;

  std::shared_ptr<const Wiring> wiring_;
  jobs::Queue* queue_;
  RunOptions options_;
};

}  // namespace vouch::graph::detail
