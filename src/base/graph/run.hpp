#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/graph/records.hpp"

namespace vouch::graph {

struct RunOptions {
  int max_steps = 100;           ///< Between a start or a resume and the next pause or the end.
  int max_tasks = 1000;          ///< Of one fan-out.
  int max_crashes = 3;           ///< Lapsed leases, with no step saved between, before a run is set aside.
  Milliseconds stretch{30'000};  ///< The deadline of a run that goes on after a pause or a crash.
};

template <typename S>
struct Start {
  std::string id;
  S state{};
  Deadline deadline;
  store::Write rows;  ///< Optional; they commit with the run's creation.
};

/// A change to a paused run, from outside it.
template <typename Update>
struct Change {
  Update update{};
  std::vector<Event> events;
  store::Write rows;  ///< Optional. They run first, and their error, such as a Conflict, is the caller's.
};

/// Where a run stands.
struct Standing {
  std::string id;
  Status status = Status::kRunning;
  std::int64_t steps = 0;
  std::string node;        ///< The next to run, or the one that it paused or failed at, or kEnd.
  std::string waiting_on;  ///< The key, while it is paused.
  std::string fault;       ///< Why it was set aside, if it ever was.

  /// Why this call had to leave the run while it was still running: the database failed, or another holder took it.
  /// Nothing saved is lost, and a worker or `finish` takes it on.
  std::optional<Error> interruption;
};

/// A run as it was last saved.
template <typename S>
struct Run : Standing {
  S state{};
};

}  // namespace vouch::graph
