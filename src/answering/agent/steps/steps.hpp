#pragma once

#include "answering/agent/assistant.hpp"
#include "answering/agent/state.hpp"
#include "base/graph/node.hpp"

/// The workflow's steps, one file each.
namespace vouch::agent::steps {

using Parts = Assistant::Parts;
using Outcome = graph::Outcome<State::Update>;

/// The encoder tokens that a run may spend over all its rounds. Past it, each round reads only its first candidates.
constexpr std::size_t kTokenBudget = 6000;

/// What the asker wants, and the form of a follow-up that stands alone.
Result<Outcome> understand(const Parts& parts, const State& state, const graph::Context& context);

/// The last round's evidence. A failure is saved in the state, since it must not look like finding nothing.
Result<Outcome> retrieve(const Parts& parts, const State& state, const graph::Context& context);

/// The sentences that answer, the gate's confidence in them, and what else could be tried.
Result<Outcome> evaluate(const Parts& parts, const State& state, const graph::Context& context);

/// Begins a round with what has not been tried.
Result<Outcome> rewrite(const Parts& parts, const State& state, const graph::Context& context);

/// Widens the sentences that answer to their whole clauses.
Result<Outcome> compose(const Parts& parts, const State& state, const graph::Context& context);

/// Checks the draft against the library as it is now.
Result<Outcome> verify(const Parts& parts, const State& state, const graph::Context& context);

/// Opens a ticket and pauses, in one commit.
Result<Outcome> escalate(const Parts& parts, const State& state, const graph::Context& context);
Outcome escalate_for(const Parts& parts, const State& state, std::string reason);

/// Marks the run as degraded. It calls nothing, so it cannot fail as the search did.
Result<Outcome> fall_back(const Parts& parts, const State& state, const graph::Context& context);

/// Settles the run's status, which releases its answer.
Result<Outcome> respond(const Parts& parts, const State& state, const graph::Context& context);

/// What a step that needs the encoders leaves when they, the index or the clock fail it.
Outcome search_failed(const State& state, const Error& error);

}  // namespace vouch::agent::steps
