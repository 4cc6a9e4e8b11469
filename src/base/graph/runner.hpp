#pragma once

#include <string>
#include <vector>

#include "base/graph/engine.hpp"
#include "base/graph/graph.hpp"

namespace vouch::graph {

/// Starts, resumes and recovers the runs of one graph. Any thread of any process may call any method.
template <State S>
class Runner {
 public:
  using Update = typename S::Update;

  Runner(const Graph<S>& graph, jobs::Queue& queue, RunOptions options = {}) : engine_(graph.wiring_, queue, options) {}

  /// Creates the run and drives it on this thread until it ends or pauses: one commit, and then one for each step.
  /// An error means that the run was not created. Conflict: the id is taken. Deadline: it had passed already.
  /// Only if the database goes down during that first commit, and stays down, may an Unavailable hide a run.
  /// Later trouble comes back as a run that is still running, with its `interruption`.
  /// A deadline that passes on the way stops nothing: nodes and branches see it, and decide.
  Result<Run<S>> start(Start<S> start) const {
    return engine_
        .start({.id = std::move(start.id),
                .state = std::move(start.state),
                .deadline = start.deadline,
                .rows = std::move(start.rows)})
        .transform(typed);
  }

  /// NotFound: this graph has no such run. Invalid: a newer release saved it.
  Result<Run<S>> load(std::string_view id) const { return engine_.load(id).transform(typed); }

  /// Changes a paused run's state, and leaves it paused. Conflict: it is not paused.
  Result<void> update(std::string_view id, Change<Update> change) const {
    return engine_.update(id, erased(std::move(change)));
  }

  /// In one commit, changes a paused run, chooses its way out of the node that paused it and makes its job due.
  /// Call `finish` next, or leave it to a worker. Conflict: it is not paused, as when another resume won.
  Result<void> resume(std::string_view id, Change<Update> change) const {
    return engine_.resume(id, erased(std::move(change)));
  }

  /// The same in one commit for all the runs that wait on `key`, if any, with the rows written once. Gives their ids.
  /// So that no run starts to wait just too late, let these rows and the pausing node's update one row, conditionally.
  Result<std::vector<std::string>> resume_waiting(std::string_view key, Change<Update> change) const {
    return engine_.resume_waiting(key, erased(std::move(change)));
  }

  /// Gives the run once it has ended or paused. If nobody holds it, or their lease lapses, drives it on this thread
  /// with a fresh deadline. If somebody still holds it at `wait_until`, gives it as it is, with an `interruption`.
  Result<Run<S>> finish(std::string_view id, Deadline wait_until = {}) const {
    return engine_.finish(id, wait_until).transform(typed);
  }

  /// For a jobs::Worker: drives the runs that were resumed or cut short, each with a fresh deadline.
  jobs::Duty recovery() const { return engine_.recovery(); }

 private:
  static Run<S> typed(Run<std::any> run) {
    return {std::move(static_cast<Standing&>(run)), std::any_cast<S>(std::move(run.state))};
  }
  static Change<std::any> erased(Change<Update> change) {
    return {.update = std::move(change.update), .events = std::move(change.events), .rows = std::move(change.rows)};
  }

  detail::Engine engine_;
};

}  // namespace vouch::graph
