#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/clock.hpp"
#include "base/core/deadline.hpp"
#include "base/store/database.hpp"

/// What nodes, branches and the set-aside hook are given, and what they give back.
namespace vouch::graph {

inline constexpr std::string_view kStart = "(start)";
inline constexpr std::string_view kEnd = "(end)";

struct Context {
  using Call = std::function<Result<std::string>()>;

  std::string run_id;
  std::int64_t step = 0;  ///< From 1.
  int attempt = 1;
  std::string idempotency_key;  ///< The same whenever this step, or this task of a fan-out, runs again.
  Deadline deadline;            ///< The run's, or the node's timeout if that is sooner. It may have passed already.
  std::stop_token stop;         ///< The process is stopping or has lost the run: return soon.

  /// The result of `call`, which is saved under `name` at the cost of a commit. When this step runs again, after a
  /// failure or a crash, it gets the saved result and `call` is not made. An error is not saved.
  std::function<Result<std::string>(std::string_view name, const Call& call)> once;
};

/// Something for a client that follows the run.
struct Event {
  std::string name;
  std::string data;  ///< UTF-8, usually JSON.
  bool operator==(const Event&) const = default;
};

/// What a step leaves behind, all in one commit.
template <typename Update>
struct Outcome {
  Update update{};
  std::vector<Event> events;
  store::Write rows;  ///< Optional. If they fail, nothing is saved and the node has failed with their error.
  /// If not empty, the run pauses on this key. The way out of the node is chosen when it resumes.
  std::string wait_on;
};

struct Route {
  std::string to;
  std::string reason;
  bool operator==(const Route&) const = default;
};

struct NodeOptions {
  /// Tries in all, for Unavailable, Overloaded, Deadline and Conflict. None is added after the run's deadline.
  int attempts = 1;
  Milliseconds first_retry{100};  ///< Doubles each time.
  /// For each try; zero is none. The node must watch its deadline itself. A later result is discarded as Deadline.
  Milliseconds timeout{0};
  int parallel_tasks = 8;  ///< Threads of a fan-out.
};

/// Why a run cannot go on.
struct Fault {
  enum class Cause : std::uint8_t { kNodeFailed, kStepLimit, kCrashes };

  std::string run_id;
  std::string node;  ///< The one that failed, or would have run next.
  Cause cause;
  Error error;
};

/// What becomes of such a run. It fails, unless `outcome.wait_on` is set: then it pauses as if the node `pause_at` had
/// run and returned this outcome, and leaves by that node's edge or branch when it resumes.
template <typename Update>
struct Aside {
  Outcome<Update> outcome;
  std::string pause_at;
};

}  // namespace vouch::graph
