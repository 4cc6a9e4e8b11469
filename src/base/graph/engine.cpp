#include "base/graph/engine.hpp"

#include <algorithm>

#include "base/graph/stretch.hpp"

namespace vouch::graph::detail {
namespace {

jobs::NewJob job_of(const Wiring& wiring, std::string_view run_id) {
  return {.id = "run:" + std::string(run_id), .kind = "run:" + wiring.name, .payload = std::string(run_id)};
}

/// Saves a change to a paused run whose row the caller has locked, as a step called kUpdated or kResumed.
Result<void> save_change(const Wiring& wiring, store::Transaction& transaction, std::string_view id,
                         const Change<std::any>& change, std::string_view step, Deadline deadline) {
  Position position = VOUCH_TRY(load_position(wiring, transaction, id));
  Draft draft{.node = std::string(step), .events = change.events, .at = position.run.node};
  draft.updates.push_back(change.update);
  if (step == kUpdated) draft.wait_on = position.run.waiting_on;
  const Checkpoint checkpoint = VOUCH_TRY(next_checkpoint(wiring, std::move(position), std::move(draft), deadline));
  VOUCH_TRY(checkpoint.save(transaction));
  if (checkpoint.after.run.status != Status::kRunning) return {};
  return jobs::enqueue(transaction, job_of(wiring, id));
}

Result<void> lock_paused(const Wiring& wiring, store::Transaction& transaction, std::string_view id) {
  const std::int64_t locked = VOUCH_TRY(transaction.execute(
      "UPDATE graph_runs SET steps = steps WHERE id = ? AND graph = ? AND status = 'paused'", {id, wiring.name}));
  if (locked == 1) return {};
  VOUCH_TRY(load_position(wiring, transaction, id));
  return fail(ErrorCode::kConflict, "run " + std::string(id) + " is not paused; somebody may have resumed it already");
}

}  // namespace

Result<Run<std::any>> Engine::start(Start<std::any> start) const {
  if (start.deadline.passed()) return fail(ErrorCode::kDeadline, "time ran out before the run could start");
  Checkpoint first = VOUCH_TRY(first_checkpoint(*wiring_, start.id, std::move(start.state)));
  std::optional<jobs::Job> job;
  const auto created = queue_->database().write([&](store::Transaction& transaction) -> Result<void> {
    VOUCH_TRY(first.save(transaction));
    if (start.rows) VOUCH_TRY(start.rows(transaction));
    job = VOUCH_TRY(queue_->enqueue_claimed(transaction, job_of(*wiring_, start.id)));
    return {};
  });
  // When the commit's answer was lost, a write under the new lease shows whether it landed.
  const bool in_doubt = !created && job && created.error().code == ErrorCode::kUnavailable;
  if (!created && !(in_doubt && jobs::Lease(*queue_, *job).write({}))) return std::unexpected(created.error());

  Position& position = first.after;
  const auto driven = queue_->run(*std::move(job), [&](jobs::Lease& lease, const std::stop_token& stop) {
    Journal journal(lease, start.id);
    return Stretch(*wiring_, options_, position, journal, start.deadline, stop).drive(0);
  });
  if (!driven) position.run.interruption = driven.error();
  return std::move(position.run);
}

Result<Run<std::any>> Engine::load(std::string_view id) const {
  Run<std::any> run;
  VOUCH_TRY(queue_->database().read([&](store::Reader& reader) -> Result<void> {
    run = VOUCH_TRY(load_position(*wiring_, reader, id)).run;
    return {};
  }));
  return run;
}

Result<void> Engine::update(std::string_view id, const Change<std::any>& change) const {
  return change_paused(id, change, kUpdated);
}

Result<void> Engine::resume(std::string_view id, const Change<std::any>& change) const {
  return change_paused(id, change, kResumed);
}

Result<void> Engine::change_paused(std::string_view id, const Change<std::any>& change, std::string_view step) const {
  return queue_->database().write([&](store::Transaction& transaction) -> Result<void> {
    if (change.rows) VOUCH_TRY(change.rows(transaction));
    VOUCH_TRY(lock_paused(*wiring_, transaction, id));
    return save_change(*wiring_, transaction, id, change, step, Deadline::after(options_.stretch));
  });
}

Result<std::vector<std::string>> Engine::resume_waiting(std::string_view key, const Change<std::any>& change) const {
  std::vector<std::string> ids;
  VOUCH_TRY(queue_->database().write([&](store::Transaction& transaction) -> Result<void> {
    if (change.rows) VOUCH_TRY(change.rows(transaction));
    const store::Rows locked = VOUCH_TRY(transaction.query(
        "UPDATE graph_runs SET steps = steps WHERE waiting_on = ? AND graph = ? RETURNING id", {key, wiring_->name}));
    ids.clear();
    for (const store::Row& row : locked) {
      ids.push_back(row[0].text());
      VOUCH_TRY(save_change(*wiring_, transaction, ids.back(), change, kResumed, Deadline::after(options_.stretch)));
    }
    return {};
  }));
  std::ranges::sort(ids);
  return ids;
}

Result<Run<std::any>> Engine::finish(std::string_view id, Deadline wait_until) const {
  Run<std::any> run = VOUCH_TRY(load(id));
  if (run.status != Status::kRunning) return run;
  const auto driven = queue_->run_or_wait(job_of(*wiring_, id).id, recovery().handler, {}, wait_until);
  run = VOUCH_TRY(load(id));
  if (!driven && run.status == Status::kRunning) run.interruption = driven.error();
  return run;
}

// One run at a time: recovered beside a run that crashes the process, others would be charged with its crashes.
jobs::Duty Engine::recovery() const {
  return {.kind = job_of(*wiring_, "").kind,
          .handler = [engine = *this](jobs::Lease& lease, const std::stop_token& stop) {
            return engine.recover(lease, stop);
          }};
}

Result<void> Engine::recover(jobs::Lease& lease, const std::stop_token& stop) const {
  const std::string& id = lease.job().payload;
  Journal journal(lease, id);
  Position position;
  const auto loaded = queue_->database().read([&](store::Reader& reader) -> Result<void> {
    position = VOUCH_TRY(load_position(*wiring_, reader, id));
    return journal.recall(reader);
  });
  if (!loaded && loaded.error().code == ErrorCode::kNotFound) return {};  // The run has been deleted.
  VOUCH_TRY(loaded);
  return Stretch(*wiring_, options_, position, journal, Deadline::after(options_.stretch), stop)
      .drive(lease.job().lapses);
}

}  // namespace vouch::graph::detail
