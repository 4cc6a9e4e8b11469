#include "base/graph/checkpoint.hpp"

#include <nlohmann/json.hpp>

#include "base/store/guarded.hpp"

namespace vouch::graph {
namespace detail {
namespace {

using store::guarded;

Json encode(const Codec& codec, const std::any& value) {
  Json json;
  codec.write(json, value);
  return json;
}

Result<std::any> decode(const Codec& codec, Json json, std::int64_t version, int current) {
  if (version > current) {
    return fail(ErrorCode::kInvalid, "it was saved by a newer release of Vouch; upgrade this one");
  }
  for (auto from = static_cast<int>(version); from < current; ++from) codec.upgrade(json, from);
  return codec.read(json);
}

Status status_named(std::string_view name) {
  for (const Status status : {Status::kRunning, Status::kPaused, Status::kDone}) {
    if (name == name_of(status)) return status;
  }
  return Status::kFailed;
}

/// The parameters of both statements that write a snapshot.
store::Row snapshot(const Wiring& wiring, const Position& position) {
  const Run<std::any>& run = position.run;
  return {name_of(run.status),
          run.node,
          run.waiting_on.empty() ? store::Value() : run.waiting_on,
          store::Blob{run.fault},
          run.steps,
          position.last_event,
          wiring.type.version,
          dump_json(encode(wiring.type.state, run.state)),
          run.id,
          wiring.name};
}

/// Sets where the run stands after the step, and says why.
Result<Route> move_on(const Wiring& wiring, const Draft& draft, Deadline deadline, Run<std::any>& run) {
  run.waiting_on = draft.wait_on;
  if (!draft.fault.empty()) run.fault = draft.fault;
  if (!draft.wait_on.empty() || !draft.fault.empty()) {
    run.status = draft.wait_on.empty() ? Status::kFailed : Status::kPaused;
    run.node = draft.at;
    return Route{.reason = draft.fault.empty() ? "waiting on " + draft.wait_on : draft.fault};
  }
  Route route = VOUCH_TRY(wiring.route(draft.at, run.state, deadline));
  run.status = route.to == kEnd ? Status::kDone : Status::kRunning;
  run.node = route.to;
  return route;
}

store::Value encode_events(const std::vector<Event>& events) {
  if (events.empty()) return {};
  Json list = Json::array();
  for (const Event& event : events) list.push_back({{"name", event.name}, {"data", event.data}});
  return dump_json(list);
}

Result<void> replay(const Wiring& wiring, store::Reader& reader, Position& position) {
  Run<std::any>& run = position.run;
  const store::Rows steps =
      VOUCH_TRY(reader.query("SELECT number, last_event, checkpoint FROM graph_steps WHERE run_id = ? AND number > ? "
                             "ORDER BY number",
                             {run.id, run.steps}));
  for (const store::Row& step : steps) {
    Json saved = Json::parse(step[2].text());
    for (Json& update : saved.at("updates")) {
      wiring.type.reduce(run.state, VOUCH_TRY(decode(wiring.type.update, std::move(update), saved.at("version"),
                                                     wiring.type.version)));
    }
    run.steps = step[0].integer();
    run.node = saved.at("to");
    position.last_event = step[1].integer();
  }
  return {};
}

}  // namespace

Result<Checkpoint> first_checkpoint(const Wiring& wiring, std::string id, std::any state) {
  return guarded([&]() -> Result<Checkpoint> {
    Position position;
    position.run.id = std::move(id);
    position.run.node = wiring.exit(kStart)->targets.front();
    position.run.state = std::move(state);
    auto save = [row = snapshot(wiring, position),
                 id = position.run.id](store::Transaction& transaction) -> Result<void> {
      const std::int64_t added = VOUCH_TRY(transaction.execute(
          "INSERT INTO graph_runs (status, node, waiting_on, fault, steps, last_event, state_version, state, id, "
          "graph) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
          row));
      if (added == 0) return fail(ErrorCode::kConflict, "there is already a run " + id);
      return {};
    };
    return Checkpoint{.after = std::move(position), .save = std::move(save)};
  });
}

Result<Checkpoint> next_checkpoint(const Wiring& wiring, Position position, Draft draft, Deadline deadline) {
  return guarded([&]() -> Result<Checkpoint> {
    Run<std::any>& run = position.run;
    const bool was_running = run.status == Status::kRunning;
    Json updates = Json::array();
    for (std::any& update : draft.updates) {
      updates.push_back(encode(wiring.type.update, update));
      wiring.type.reduce(run.state, std::move(update));
    }
    const Route route = VOUCH_TRY(move_on(wiring, draft, deadline, run));
    ++run.steps;
    position.last_event += std::ssize(draft.events);

    const Json saved{{"node", draft.node},
                     {"version", wiring.type.version},
                     {"updates", std::move(updates)},
                     {"to", route.to},
                     {"reason", route.reason},
                     {"milliseconds", draft.took.count()},
                     {"attempts", draft.attempts}};
    store::Row step_row{run.id, run.steps, position.last_event, encode_events(draft.events), dump_json(saved)};
    store::Row run_row;
    if (!was_running || run.status != Status::kRunning) {
      position.steps_at_snapshot = run.steps;
      run_row = snapshot(wiring, position);
    }
    auto save = [step_row = std::move(step_row),
                 run_row = std::move(run_row)](store::Transaction& transaction) -> Result<void> {
      VOUCH_TRY(
          transaction.execute("INSERT INTO graph_steps (run_id, number, last_event, events, checkpoint, saved_at) "
                              "VALUES (?, ?, ?, ?, ?, now_ms())",
                              step_row));
      if (run_row.empty()) return {};
      VOUCH_TRY(transaction.execute(
          "UPDATE graph_runs SET status = ?, node = ?, waiting_on = ?, fault = ?, steps = ?, last_event = ?, "
          "state_version = ?, state = ? WHERE id = ? AND graph = ?",
          run_row));
      return {};
    };
    return Checkpoint{.after = std::move(position), .save = std::move(save)};
  });
}

Result<Position> load_position(const Wiring& wiring, store::Reader& reader, std::string_view id) {
  const store::Rows found = VOUCH_TRY(
      reader.query("SELECT status, node, COALESCE(waiting_on, ''), fault, steps, last_event, state_version, state "
                   "FROM graph_runs WHERE id = ? AND graph = ?",
                   {id, wiring.name}));
  if (found.empty()) return fail(ErrorCode::kNotFound, "there is no run " + std::string(id));
  const store::Row& row = found.front();
  Position position{.run = {{.id = std::string(id),
                             .status = status_named(row[0].text()),
                             .steps = row[4].integer(),
                             .node = row[1].text(),
                             .waiting_on = row[2].text(),
                             .fault = row[3].blob()}},
                    .last_event = row[5].integer(),
                    .steps_at_snapshot = row[4].integer()};
  const auto loaded = guarded([&]() -> Result<void> {
    position.run.state =
        VOUCH_TRY(decode(wiring.type.state, Json::parse(row[7].text()), row[6].integer(), wiring.type.version));
    return position.run.status == Status::kRunning ? replay(wiring, reader, position) : Result<void>{};
  });
  if (!loaded) return fail_in("run " + position.run.id, loaded.error());
  return position;
}

Result<std::string> encode_update(const StateType& type, const std::any& update) {
  return guarded([&]() -> Result<std::string> {
    return dump_json({{"version", type.version}, {"update", encode(type.update, update)}});
  });
}

Result<std::any> decode_update(const StateType& type, std::string_view saved) {
  return guarded([&] {
    Json json = Json::parse(saved);
    return decode(type.update, std::move(json.at("update")), json.at("version"), type.version);
  });
}

}  // namespace detail

Result<std::vector<Step>> read_history(store::Reader& reader, std::string_view run_id) {
  const store::Rows rows = VOUCH_TRY(
      reader.query("SELECT number, saved_at, checkpoint FROM graph_steps WHERE run_id = ? ORDER BY number", {run_id}));
  return store::guarded([&]() -> Result<std::vector<Step>> {
    std::vector<Step> steps;
    for (const store::Row& row : rows) {
      const Json saved = Json::parse(row[2].text());
      steps.push_back({.number = row[0].integer(),
                       .node = saved.at("node"),
                       .state_version = saved.at("version"),
                       .route = {.to = saved.at("to"), .reason = saved.at("reason")},
                       .took = Milliseconds(saved.at("milliseconds").get<std::int64_t>()),
                       .attempts = saved.at("attempts"),
                       .saved_at = Timestamp(Milliseconds(row[1].integer()))});
      for (const Json& update : saved.at("updates")) steps.back().updates.push_back(dump_json(update));
    }
    return steps;
  });
}

Result<std::vector<NumberedEvent>> read_events(store::Reader& reader, std::string_view run_id, std::int64_t after) {
  const store::Rows rows =
      VOUCH_TRY(reader.query("SELECT last_event, events FROM graph_steps WHERE run_id = ? AND last_event > ? "
                             "AND events IS NOT NULL ORDER BY number",
                             {run_id, after}));
  return store::guarded([&]() -> Result<std::vector<NumberedEvent>> {
    std::vector<NumberedEvent> events;
    for (const store::Row& row : rows) {
      const Json saved = Json::parse(row[1].text());
      std::int64_t number = row[0].integer() - std::ssize(saved);
      for (const Json& event : saved) {
        if (++number > after) events.push_back({number, {.name = event.at("name"), .data = event.at("data")}});
      }
    }
    return events;
  });
}

}  // namespace vouch::graph
