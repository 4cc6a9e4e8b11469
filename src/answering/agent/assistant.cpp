#include "answering/agent/assistant.hpp"

#include <format>
#include <ranges>

#include "answering/agent/glossary.hpp"
#include "answering/agent/presenting.hpp"
#include "answering/agent/workflow.hpp"
#include "answering/runs/turns.hpp"
#include "base/core/ids.hpp"
#include "base/graph/runner.hpp"
#include "knowledge/access/names.hpp"
#include "knowledge/library/schema.hpp"

namespace vouch::agent {
namespace {

/// A subject is carried through at most this many follow-ups.
constexpr std::size_t kEarlierTurns = 8;

Result<Question> completed(Question question, store::Reader& database) {
  VOUCH_TRY(search::check_question("the question", question.text));
  question.text = std::string(text::trim(question.text));
  if (question.run_id.empty()) question.run_id = new_id("run");
  if (question.conversation_id.empty()) {
    question.conversation_id = new_id("conv");
  } else {
    VOUCH_TRY(access::check_name("the conversation's id", question.conversation_id));
    auto recorded =
        VOUCH_TRY(runs::recent_questions(database, question.conversation_id, question.asker.user, kEarlierTurns));
    if (question.earlier.empty()) question.earlier = std::move(recorded);
  }
  auto& earlier = question.earlier;
  earlier.erase(earlier.begin(), earlier.end() - static_cast<std::ptrdiff_t>(std::min(earlier.size(), kEarlierTurns)));
  for (std::string& message : earlier) {
    message = std::string(text::last_characters(message, search::kMaxQuestionCharacters));
    VOUCH_TRY(text::check_text("an earlier message", message, search::kMaxQuestionCharacters));
  }
  return question;
}

policy::Policy policy_for(const Question& question, const policy::Policy& policy) {
  std::string said = question.text;
  for (const std::string& message : question.earlier) said += "\n" + message;
  return {.gate = policy.gate,
          .glossary = groups_in(said, policy.glossary),
          .fallback_message = policy.fallback_message,
          .version = policy.version};
}

bool may_read(const access::Principal& reader, const State& state) {
  return reader.is_administrator() || reader.user == state.question.asker.user ||
         (reader.may_answer_tickets() && state.escalation);
}

}  // namespace

struct Assistant::Wired {
  Parts parts;
  graph::Runner<State> runner{workflow(&parts), parts.queue, {.stretch = parts.settings.stretch}};

  store::Database& database() const { return parts.queue.database(); }

  Result<graph::Run<State>> load(std::string_view run_id, const access::Principal& reader) const {
    auto run = runner.load(run_id);
    if (run ? may_read(reader, run->state) : run.error().code != ErrorCode::kNotFound) return run;
    return fail(ErrorCode::kNotFound, std::format("there is no run \"{}\"", run_id));
  }
};

std::vector<store::Schema> schemas() {
  return {jobs::schema(), graph::schema(), library::schema(), index::schema(), runs::schema(), desk::schema()};
}

Assistant::Assistant(Parts parts) : wired_(new Wired{std::move(parts)}) {}
Assistant::~Assistant() = default;

Result<Answer> Assistant::ask(const Question& question, Deadline deadline) const {
  State state;
  state.question = VOUCH_TRY(completed(question, wired_->database()));
  state.policy = policy_for(state.question, *wired_->parts.policy.current());
  const runs::Turn turn{.run_id = state.question.run_id,
                        .conversation_id = state.question.conversation_id,
                        .asker = question.asker.user,
                        .question = state.question.text,
                        .asked_at = wired_->parts.clock.now()};
  const auto add_turn = [&](store::Transaction& transaction) { return runs::add_turn(transaction, turn); };
  const auto run = VOUCH_TRY(
      wired_->runner.start({.id = turn.run_id, .state = std::move(state), .deadline = deadline, .rows = add_turn}));
  if (run.interruption) {
    const ErrorCode code =
        run.interruption->code == ErrorCode::kStorage ? ErrorCode::kStorage : ErrorCode::kUnavailable;
    return fail(code,
                std::format("{} was interrupted, and will be finished later: {}", run.id, run.interruption->message));
  }
  return present(wired_->database(), run, question.asker, Detail::kAnswer);
}

Result<Answer> Assistant::read(std::string_view run_id, const access::Principal& reader, Detail detail) const {
  return present(wired_->database(), VOUCH_TRY(wired_->load(run_id, reader)), reader, detail);
}

Result<Answer> Assistant::finish(std::string_view run_id, const access::Principal& reader, Deadline deadline,
                                 Detail detail) const {
  auto run = VOUCH_TRY(wired_->load(run_id, reader));
  if (run.status == graph::Status::kRunning) run = VOUCH_TRY(wired_->runner.finish(run_id, deadline));
  return present(wired_->database(), run, reader, detail);
}

Result<std::vector<graph::NumberedEvent>> Assistant::events(std::string_view run_id, const access::Principal& reader,
                                                            std::int64_t after) const {
  VOUCH_TRY(wired_->load(run_id, reader));
  return graph::read_events(wired_->database(), run_id, after);
}

Result<Answer> Assistant::resolve(std::string_view ticket_id, const access::Principal& expert,
                                  std::string_view reply) const {
  const desk::Ticket ticket = VOUCH_TRY(desk::find_ticket(wired_->database(), ticket_id, expert));
  const auto record = [&](store::Transaction& transaction) {
    return desk::resolve_ticket(transaction, ticket_id, expert, reply);
  };
  const auto resumed = wired_->runner.resume(
      ticket.run_id, {.update = {.reply = Reply{expert.user, std::string(reply)}}, .rows = record});
  if (!resumed && resumed.error().code != ErrorCode::kConflict) return std::unexpected(resumed.error());
  auto answer = finish(ticket.run_id, expert, Deadline::after(wired_->parts.settings.stretch));
  if (!resumed) return std::unexpected(resumed.error());
  return answer;
}

jobs::Duty Assistant::recovery() const { return wired_->runner.recovery(); }

}  // namespace vouch::agent
