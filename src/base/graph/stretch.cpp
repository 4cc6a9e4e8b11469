#include "base/graph/stretch.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/jobs/queue.hpp"
#include "base/observe/log.hpp"
#include "base/store/guarded.hpp"

namespace vouch::graph::detail {
namespace {

using store::guarded;

constexpr Milliseconds kLongestRetry{60'000};

bool may_pass(const Error& error) {
  return error.code == ErrorCode::kUnavailable || error.code == ErrorCode::kOverloaded ||
         error.code == ErrorCode::kDeadline || error.code == ErrorCode::kConflict;
}

Draft draft_of(std::string_view node, std::string at, Outcome<std::any>& outcome) {
  Draft draft{.node = std::string(node),
              .events = std::move(outcome.events),
              .at = std::move(at),
              .wait_on = std::move(outcome.wait_on)};
  draft.updates.push_back(std::move(outcome.update));
  return draft;
}

}  // namespace

Result<void> Stretch::drive(std::int64_t crashes) {
  if (crashes >= options_.max_crashes) {
    // If the crashes go on even now, it is the hook that causes them.
    return set_aside(Fault::Cause::kCrashes,
                     {ErrorCode::kInternal, "its process died " + std::to_string(crashes) + " times in a row"},
                     crashes < 2 * std::int64_t{options_.max_crashes});
  }
  while (position_.run.status == Status::kRunning) {
    VOUCH_TRY(uninterrupted());
    step_began_ = std::chrono::steady_clock::now();
    if (position_.run.steps - position_.steps_at_snapshot >= options_.max_steps) {
      return set_aside(
          Fault::Cause::kStepLimit,
          {ErrorCode::kTooLarge, "it reached the limit of " + std::to_string(options_.max_steps) + " steps"});
    }
    if (auto stepped = guarded([&] { return step(); }); !stepped) {
      VOUCH_TRY(uninterrupted());
      return set_aside(Fault::Cause::kNodeFailed, std::move(stepped).error());
    }
  }
  return {};
}

Result<void> Stretch::step() {
  const Node* node = wiring_.node(position_.run.node);
  if (node == nullptr) return wiring_.no_such_node(position_.run.node);
  return node->split ? run_fan_out(*node) : run_node(*node);
}

Result<void> Stretch::run_node(const Node& node) {
  return with_retries(node, "", [&](const Context& context, const auto& in_time) -> Result<void> {
    Outcome<std::any> outcome = VOUCH_TRY(node.run(position_.run.state, context));
    VOUCH_TRY(in_time());
    Draft draft = draft_of(node.name, node.name, outcome);
    draft.attempts = context.attempt;
    return save(std::move(draft), outcome.rows);
  });
}

Result<void> Stretch::run_fan_out(const Node& node) {
  const std::vector<Task> tasks = node.split(position_.run.state);
  if (std::ssize(tasks) > options_.max_tasks) {
    return fail(ErrorCode::kTooLarge, "it made " + std::to_string(tasks.size()) + " tasks, and the limit is " +
                                          std::to_string(options_.max_tasks));
  }
  std::vector<Result<std::any>> results(tasks.size());
  std::vector<int> attempts(tasks.size(), 1);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < tasks.size(); index = next++) {
      results[index] = run_task(node, tasks[index], index, attempts[index]);
      if (!results[index]) next = tasks.size();
    }
  };
  {
    std::vector<std::jthread> others;
    while (std::ssize(others) + 1 < std::min<std::ptrdiff_t>(node.options.parallel_tasks, std::ssize(tasks))) {
      others.emplace_back(work);
    }
    work();
  }

  // Tasks start in order, so a failure is met here before any task that it kept from starting.
  Draft draft{.node = node.name, .at = node.name};
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    if (!results[index]) return fail_in("task " + std::to_string(index + 1), results[index].error());
    draft.updates.push_back(*std::move(results[index]));
    draft.attempts = std::max(draft.attempts, attempts[index]);
  }
  return save(std::move(draft), {});
}

Result<std::any> Stretch::run_task(const Node& node, const Task& task, std::size_t index, int& attempts) {
  const std::string name = "/" + std::to_string(index + 1);
  const auto run = [&]() -> Result<std::string> {
    std::any update;
    VOUCH_TRY(uninterrupted());
    VOUCH_TRY(with_retries(node, name, [&](const Context& context, const auto& in_time) -> Result<void> {
      attempts = context.attempt;
      update = VOUCH_TRY(task(context));
      return in_time();
    }));
    return encode_update(wiring_.type, update);
  };
  return decode_update(wiring_.type, VOUCH_TRY(journal_.once(name, run, jobs::Progress::kMade)));
}

Result<void> Stretch::with_retries(const Node& node, const std::string& task, const Attempt& attempt) {
  Context context{.run_id = position_.run.id, .step = position_.run.steps + 1, .stop = stop_};
  context.idempotency_key = context.run_id + "/" + std::to_string(context.step) + task;
  // A saved call is no progress: a step that makes a new one and then crashes must still be set aside.
  context.once = [&](std::string_view name, const Context::Call& call) {
    return journal_.once(task + ":" + std::string(name), call, jobs::Progress::kNone);
  };
  for (Milliseconds pause = node.options.first_retry;; pause = std::min(pause * 2, kLongestRetry), ++context.attempt) {
    const Deadline timeout = node.options.timeout.count() > 0 ? Deadline::after(node.options.timeout) : Deadline();
    context.deadline = deadline_.or_sooner(timeout);
    const auto in_time = [&]() -> Result<void> {
      if (stop_.stop_requested()) return uninterrupted();  // A node that was told to stop may have done half its work.
      if (!timeout.passed()) return {};
      return fail(ErrorCode::kDeadline, "it took over " + std::to_string(node.options.timeout.count()) + " ms");
    };
    auto outcome = guarded([&] { return attempt(context, in_time); });
    if (outcome || !may_pass(outcome.error()) || context.attempt >= node.options.attempts ||
        deadline_.remaining() <= pause || !uninterrupted() || !jobs::sleep_for(pause, stop_)) {
      return outcome;
    }
  }
}

Result<void> Stretch::set_aside(Fault::Cause cause, Error error, bool ask_hook) {
  error.message = "at \"" + position_.run.node + "\": " + error.message;
  const Fault fault{.run_id = position_.run.id, .node = position_.run.node, .cause = cause, .error = std::move(error)};
  log::warning("run " + fault.run_id + " is set aside " + fault.error.message);
  if (ask_hook && wiring_.set_aside) {
    const auto saved = guarded([&] { return save_aside(fault); });
    // The hook's rows are what tells somebody, so they are given up only when another try cannot help.
    if (saved || may_pass(saved.error()) || saved.error().code == ErrorCode::kStorage) return saved;
    log::error("run " + fault.run_id + " fails, because its set-aside hook did: " + saved.error().message);
  }
  return save({.node = std::string(kSetAside), .at = fault.node, .fault = fault.error.message}, {});
}

Result<void> Stretch::save_aside(const Fault& fault) {
  Aside<std::any> aside = VOUCH_TRY(wiring_.set_aside(position_.run.state, fault));
  const bool pauses = !aside.outcome.wait_on.empty();
  if (pauses && wiring_.node(aside.pause_at) == nullptr) return wiring_.no_such_node(aside.pause_at);
  Draft draft = draft_of(kSetAside, pauses ? aside.pause_at : fault.node, aside.outcome);
  draft.fault = fault.error.message;
  return save(std::move(draft), aside.outcome.rows);
}

Result<void> Stretch::save(Draft draft, const store::Write& rows) {
  draft.took = std::chrono::round<Milliseconds>(std::chrono::steady_clock::now() - step_began_);
  Checkpoint checkpoint = VOUCH_TRY(next_checkpoint(wiring_, position_, std::move(draft), deadline_));
  VOUCH_TRY(journal_.commit(checkpoint, rows));
  position_ = std::move(checkpoint.after);
  return {};
}

Result<void> Stretch::uninterrupted() const {
  if (auto trouble = journal_.trouble()) return std::unexpected(*std::move(trouble));
  if (stop_.stop_requested()) return fail(ErrorCode::kUnavailable, "run " + position_.run.id + " was interrupted");
  return {};
}

}  // namespace vouch::graph::detail
