#include "answering/agent/presenting.hpp"

#include <algorithm>

#include "answering/agent/messages.hpp"
#include "answering/agent/quoting.hpp"
#include "answering/agent/routing.hpp"

namespace vouch::agent {
namespace {

Status status_of(const graph::Run<State>& run) {
  if (run.status == graph::Status::kFailed) return run.state.reply ? Status::kAnswered : Status::kFailed;
  return run.status == graph::Status::kRunning ? Status::kRunning : run.state.status;
}

Message message_for(Status status) {
  switch (status) {
    case Status::kEscalated:
      return Message::kEscalated;
    case Status::kClarify:
      return Message::kClarify;
    case Status::kDeclined:
      return Message::kDeclined;
    case Status::kDegraded:
      return Message::kDegraded;
    case Status::kFailed:
      return Message::kFailed;
    default:
      return Message::kRunning;
  }
}

Result<void> add_text(store::Reader& database, const State& state, const access::Rights& rights, Answer& answer) {
  const text::Language language = text::language_of(state.question.text);
  if (state.reply && answer.status == Status::kAnswered) {
    answer.answered_by = AnsweredBy::kExpert;
    answer.text = state.reply->text;
    return {};
  }
  if (answer.status != Status::kAnswered) {
    const bool own_words = answer.status == Status::kEscalated && !state.policy.fallback_message.empty();
    answer.text = own_words ? state.policy.fallback_message : say(message_for(answer.status), language);
    if (answer.status == Status::kClarify || answer.status == Status::kDeclined) answer.answered_by = AnsweredBy::kRule;
    return {};
  }
  auto citations = cite(database, state.draft->quotes, rights);
  if (!citations && citations.error().code == ErrorCode::kNotFound) {
    answer.status = Status::kDegraded;
    answer.text = say(Message::kWithheld, language);
    answer.reason = "what it quoted is no longer available";
    return {};
  }
  answer.citations = VOUCH_TRY(std::move(citations));
  answer.answered_by = AnsweredBy::kQuotation;
  answer.text = answer_text(answer.citations);
  return {};
}

void add_notes(const Round& round, const Question& question, Answer& answer) {
  const text::Language language = text::language_of(question.text);
  if (round.retrieval.vectors_pending) answer.notes.push_back(say(Message::kVectorsPending, language));
  const std::string jurisdiction = answer.citations.empty() ? "" : answer.citations.front().passage.jurisdiction;
  if (!jurisdiction.empty() && jurisdiction != question.asker.jurisdiction) {
    answer.notes.push_back(say(Message::kJurisdiction, language) + jurisdiction);
  }
  if (answer.calibrated_on == "none") answer.notes.push_back(say(Message::kUncalibrated, language));
  if (std::ranges::any_of(answer.citations,
                          [](const Citation& citation) { return citation.passage.placement.scanned; })) {
    answer.notes.push_back(say(Message::kScanned, language));
  }
}

Result<Trace> trace_of(store::Reader& database, const State& state, std::span<const graph::Step> history,
                       const access::Rights& rights) {
  Trace trace{.policy_version = state.policy.version};
  for (const graph::Step& step : history) {
    const bool is_reply = step.node == graph::kResumed && state.reply;
    trace.steps.push_back({.step = is_reply ? "reply" : step.node,
                           .next = step.route.to == graph::kEnd ? "" : step.route.to,
                           .reason = is_reply ? state.reply->expert + " resolved the ticket" : step.route.reason,
                           .milliseconds = step.took.count()});
  }
  for (const Round& round : state.rounds) {
    RoundTrace& shown =
        trace.rounds.emplace_back(round.search.question + (round.search.follow ? " + " + round.search.why : ""));
    shown.evidence = VOUCH_TRY(search::with_passages(database, round.retrieval.evidence, rights));
    if (!round.verdict) continue;
    shown.confidence = round.verdict->confidence;
    // The signals describe the best passage, so they are for those who may read it.
    if (shown.evidence.empty() || shown.evidence.front().evidence != round.retrieval.evidence.front()) continue;
    for (const auto& [name, value] : round.verdict->signals) shown.signals.push_back({name, value});
  }
  return trace;
}

}  // namespace

Result<Answer> present(store::Reader& database, const graph::Run<State>& run, const access::Principal& reader,
                       Detail detail) {
  const State& state = run.state;
  const access::Rights rights = reader.rights();
  Answer answer{.run_id = run.id,
                .conversation_id = state.question.conversation_id,
                .question = state.question.text,
                .status = status_of(run),
                .confidence = state.confidence(),
                .calibrated_on = "shipped",
                .reason = decisive_reason(state),
                .checks = state.checks,
                .encoder_tokens = state.encoder_tokens};
  VOUCH_TRY(add_text(database, state, rights, answer));
  if (const Round* best = state.best_round()) {
    answer.evidence = VOUCH_TRY(search::with_passages(database, best->retrieval.evidence, rights));
    if (best->verdict) answer.calibrated_on = best->verdict->calibrated_on;
    add_notes(*best, state.question, answer);
  }
  if (state.escalation) answer.ticket = VOUCH_TRY(desk::find_ticket(database, state.escalation->ticket_id, reader));
  auto history = VOUCH_TRY(graph::read_history(database, run.id));
  std::erase_if(history, [&](const graph::Step& step) { return step.number > run.steps; });  // Saved since it was read.
  for (const graph::Step& step : history) answer.milliseconds += step.took.count();
  if (detail == Detail::kTrace) answer.trace = VOUCH_TRY(trace_of(database, state, history, rights));
  return answer;
}

}  // namespace vouch::agent
