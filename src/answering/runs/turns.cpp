#include "answering/runs/turns.hpp"

#include <format>
#include <ranges>

namespace vouch::runs {

store::Schema schema() {
  return {
      .feature = "turns",
      .migrations = {{
          R"(CREATE TABLE turns (
               run_id TEXT PRIMARY KEY, conversation_id TEXT NOT NULL, asker TEXT NOT NULL, question TEXT NOT NULL,
               asked_at BIGINT NOT NULL))",
          "CREATE INDEX turns_by_conversation ON turns (asker, conversation_id, run_id)",
          "CREATE INDEX turns_by_asker ON turns (asker, run_id)",
      }},
  };
}

Result<void> add_turn(store::Transaction& transaction, const Turn& turn) {
  VOUCH_TRY(transaction.execute(
      "INSERT INTO turns (run_id, conversation_id, asker, question, asked_at) VALUES (?, ?, ?, ?, ?)",
      {turn.run_id, turn.conversation_id, turn.asker, turn.question, turn.asked_at.time_since_epoch().count()}));
  return {};
}

Result<std::vector<std::string>> recent_questions(store::Reader& database, std::string_view conversation_id,
                                                  std::string_view asker, std::size_t count) {
  const auto rows = VOUCH_TRY(
      database.query("SELECT question FROM turns WHERE asker = ? AND conversation_id = ? ORDER BY run_id DESC LIMIT ?",
                     {asker, conversation_id, count}));
  if (rows.empty() && conversation_id.starts_with("conv_")) {
    return fail(ErrorCode::kNotFound, std::format("you have no conversation \"{}\"", conversation_id));
  }
  std::vector<std::string> questions;
  for (const auto& row : rows | std::views::reverse) questions.push_back(row[0].text());
  return questions;
}

Result<std::vector<Turn>> list_turns(store::Reader& database, const access::Principal& reader, const Page& page) {
  std::string sql = "SELECT run_id, conversation_id, asker, question, asked_at FROM turns WHERE 1 = 1";
  store::Row parameters;
  if (!reader.is_administrator()) {
    sql += " AND asker = ?";
    parameters.emplace_back(reader.user);
  }
  if (!page.after.empty()) {
    sql += " AND run_id < ?";
    parameters.emplace_back(page.after);
  }
  parameters.emplace_back(page.limit);
  std::vector<Turn> turns;
  for (const auto& row : VOUCH_TRY(database.query(sql + " ORDER BY run_id DESC LIMIT ?", parameters))) {
    turns.push_back(
        {row[0].text(), row[1].text(), row[2].text(), row[3].text(), Timestamp(Milliseconds(row[4].integer()))});
  }
  return turns;
}

}  // namespace vouch::runs
