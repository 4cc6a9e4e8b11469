#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/graph/node.hpp"
#include "base/store/migrations.hpp"

/// What is saved of a run, for readers that do not know its state's type.
namespace vouch::graph {

/// Migrate it together with jobs::schema().
const store::Schema& schema();

enum class Status : std::uint8_t { kRunning, kPaused, kDone, kFailed };

/// "running", "paused", "done" or "failed".
std::string_view name_of(Status status);

/// In a run's history, these stand for a node in the steps that no node made.
inline constexpr std::string_view kUpdated = "(update)";
inline constexpr std::string_view kResumed = "(resume)";
inline constexpr std::string_view kSetAside = "(set aside)";

struct Step {
  std::int64_t number = 0;  ///< From 1.
  std::string node;
  std::vector<std::string> updates;  ///< As JSON: one, or one for each task of a fan-out.
  int state_version = 0;             ///< Of the release that wrote them.
  Route route;                       ///< `to` is empty if the run paused or failed here. A plain edge has no reason.
  Milliseconds took{0};
  int attempts = 0;  ///< In the process that saved it. For a fan-out, the most that a task needed.
  Timestamp saved_at;
};

/// Oldest first. Empty if there is no such run.
Result<std::vector<Step>> read_history(store::Reader& reader, std::string_view run_id);

struct NumberedEvent {
  std::int64_t number = 0;  ///< From 1, with no gaps.
  Event event;
  bool operator==(const NumberedEvent&) const = default;
};

/// The run's events with a number above `after`, in order.
Result<std::vector<NumberedEvent>> read_events(store::Reader& reader, std::string_view run_id, std::int64_t after = 0);

}  // namespace vouch::graph
