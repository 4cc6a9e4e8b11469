#pragma once

#include <functional>
#include <stop_token>

#include "base/graph/journal.hpp"

namespace vouch::graph::detail {

/// One holder's time with a run, from a start, a resume or a recovery until it pauses or ends.
class Stretch {
 public:
  /// `position` follows the run, and is only ever what has been saved.
  Stretch(const Wiring& wiring, const RunOptions& options, Position& position, Journal& journal, Deadline deadline,
          std::stop_token stop)
      : wiring_(wiring),
        options_(options),
        position_(position),
        journal_(journal),
        deadline_(deadline),
        stop_(std::move(stop)) {}

  /// `crashes` is how many holders have vanished since the run last made progress.
  /// An error is an interruption: the run is still running, for the next holder.
  Result<void> drive(std::int64_t crashes);

 private:
  /// One try, which is to discard its result if `in_time` fails.
  using Attempt = std::function<Result<void>(const Context& context, const std::function<Result<void>()>& in_time)>;

  Result<void> step();
  Result<void> run_node(const Node& node);
  Result<void> run_fan_out(const Node& node);
  Result<std::any> run_task(const Node& node, const Task& task, std::size_t index, int& attempts);
  Result<void> with_retries(const Node& node, const std::string& task, const Attempt& attempt);
  Result<void> set_aside(Fault::Cause cause, Error error, bool ask_hook = true);
  Result<void> save_aside(const Fault& fault);
  Result<void> save(Draft draft, const store::Write& rows);
  Result<void> uninterrupted() const;

  const Wiring& wiring_;
  const RunOptions& options_;
  Position& position_;
  Journal& journal_;
  const Deadline deadline_;
  const std::stop_token stop_;
  std::chrono::steady_clock::time_point step_began_ = std::chrono::steady_clock::now();
};

}  // namespace vouch::graph::detail
