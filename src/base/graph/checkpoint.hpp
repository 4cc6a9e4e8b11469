#pragma once

#include <any>
#include <cstdint>
#include <string>
#include <vector>

#include "base/graph/run.hpp"
#include "base/graph/wiring.hpp"

/// A run's way into the database and out again.
namespace vouch::graph::detail {

struct Position {
  Run<std::any> run;
  std::int64_t last_event = 0;
  std::int64_t steps_at_snapshot = 0;  ///< When it last started, paused or resumed.
};

/// A step that has been taken but not yet applied.
struct Draft {
  std::string node;  ///< As history shows it.
  std::vector<std::any> updates;
  std::vector<Event> events;
  Milliseconds took{0};
  int attempts = 1;
  std::string at;       ///< The node by whose exit the run goes on, or at which it stops.
  std::string wait_on;  ///< If not empty, it pauses.
  std::string fault;    ///< If not empty, it is set aside, and fails unless it pauses.
};

struct Checkpoint {
  Position after;
  store::Write save;
};

/// The rows of a new run, which has not taken a step.
Result<Checkpoint> first_checkpoint(const Wiring& wiring, std::string id, std::any state);

/// Reduces the updates into the state and chooses the route. It does no I/O.
Result<Checkpoint> next_checkpoint(const Wiring& wiring, Position position, Draft draft, Deadline deadline);

/// The snapshot with the later steps replayed over it, at this release's version. `reader` must show one state.
Result<Position> load_position(const Wiring& wiring, store::Reader& reader, std::string_view id);

/// A task's update, saved on its own with its version.
Result<std::string> encode_update(const StateType& type, const std::any& update);
Result<std::any> decode_update(const StateType& type, std::string_view saved);

}  // namespace vouch::graph::detail
