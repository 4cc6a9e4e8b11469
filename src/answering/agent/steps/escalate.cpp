#include "answering/agent/routing.hpp"
#include "answering/agent/steps/steps.hpp"
#include "base/core/ids.hpp"

namespace vouch::agent::steps {

Outcome escalate_for(const Parts& parts, const State& state, std::string reason) {
  const Question& question = state.question;
  const Timestamp now = parts.clock.now();
  const desk::Ticket ticket{.id = new_id("tkt"),
                            .run_id = question.run_id,
                            .asker = question.asker.user,
                            .role = question.asker.role,
                            .jurisdiction = question.asker.jurisdiction,
                            .question = question.text,
                            .earlier_question = state.understanding.context,
                            .reason = std::move(reason),
                            .opened_at = now,
                            .due_at = now + parts.settings.reply_within};
  return {.update = {.escalation = Escalation{ticket.id, ticket.reason}, .status = Status::kEscalated},
          .rows = [ticket](store::Transaction& transaction) { return desk::open_ticket(transaction, ticket); },
          .wait_on = ticket.id};
}

Result<Outcome> escalate(const Parts& parts, const State& state, const graph::Context& /*context*/) {
  return escalate_for(parts, state, decisive_reason(state));
}

}  // namespace vouch::agent::steps
