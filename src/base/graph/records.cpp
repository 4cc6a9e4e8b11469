#include "base/graph/records.hpp"

#include <array>

namespace vouch::graph {

const store::Schema& schema() {
  // A run's own row is a snapshot, written when it starts, pauses, resumes or ends. In between, a step adds one row to
  // graph_steps and nothing else. graph_calls holds what the unsaved step has finished so far.
  static const store::Schema schema{
      "graph",
      {{R"(CREATE TABLE graph_runs (
             id TEXT PRIMARY KEY,
             graph TEXT NOT NULL,
             status TEXT NOT NULL,
             node TEXT NOT NULL,
             waiting_on TEXT,
             fault BYTEA NOT NULL,
             steps BIGINT NOT NULL,
             last_event BIGINT NOT NULL,
             state_version BIGINT NOT NULL,
             state TEXT NOT NULL))",
        "CREATE INDEX graph_runs_waiting ON graph_runs (waiting_on) WHERE waiting_on IS NOT NULL",
        R"(CREATE TABLE graph_steps (
             run_id TEXT NOT NULL REFERENCES graph_runs (id) ON DELETE CASCADE,
             number BIGINT NOT NULL,
             saved_at BIGINT NOT NULL,
             last_event BIGINT NOT NULL,
             events TEXT,
             checkpoint TEXT NOT NULL,
             PRIMARY KEY (run_id, number)))",
        R"(CREATE TABLE graph_calls (
             run_id TEXT NOT NULL REFERENCES graph_runs (id) ON DELETE CASCADE,
             name TEXT NOT NULL,
             result BYTEA NOT NULL,
             PRIMARY KEY (run_id, name)))"}}};
  return schema;
}

std::string_view name_of(Status status) {
  constexpr std::array kNames{"running", "paused", "done", "failed"};
  return kNames.at(static_cast<std::size_t>(status));
}

}  // namespace vouch::graph
