#pragma once

#include <optional>
#include <string>
#include <vector>

#include "answering/agent/answer.hpp"
#include "answering/agent/follow_up.hpp"
#include "answering/agent/question.hpp"
#include "base/core/json.hpp"
#include "judgement/gate/signals.hpp"
#include "judgement/policy/policy.hpp"

/// What a run saves. It refers to documents by passage and span and holds none of their words, so that reading it
/// again applies the rights of that moment.
namespace vouch::agent {

enum class Intent : std::uint8_t { kQuestion, kSmallTalk, kTooVague, kWantsPerson };

struct Understanding {
  Intent intent = Intent::kQuestion;
  Standalone standalone;
  std::string context;  ///< The turn before.
};

/// Words of a revision.
struct Quote {
  library::PassageId passage = 0;  ///< The one that they were found by.
  text::Span span;

  bool operator==(const Quote&) const = default;
};

struct Search {
  std::string question;
  std::optional<Quote> follow;  ///< A second query is made of the names in these words.
  std::string why;

  bool operator==(const Search&) const = default;
};

struct Retrieval {
  std::vector<library::Evidence> evidence;
  std::vector<library::Evidence> also_read;
  bool vectors_pending = false;
};

struct Verdict {
  std::vector<Quote> answering;  ///< The sentences that answer, the best first.
  bool whole_table = false;      ///< They are rows, and the question asks for all of theirs.
  double sentence_logit = 0;
  gate::Signals signals;
  double confidence = 0;
  std::string calibrated_on;
  std::string objection;          ///< Why a person is needed, however well the passage fits.
  std::optional<Search> untried;  ///< Something new that a rewrite could search for.
};

struct Round {
  Search search;
  Retrieval retrieval;
  std::optional<Verdict> verdict;
};

struct Draft {
  std::vector<Quote> quotes;
  std::string hash;  ///< Of their words.
};

struct Escalation {
  std::string ticket_id;
  std::string reason;
};

struct Reply {
  std::string expert;
  std::string text;
};

struct State {
  static constexpr int kVersion = 1;

  /// Each part that is present replaces the state's, except where it says otherwise.
  struct Update {
    std::optional<Understanding> understanding;
    std::optional<Search> search;        ///< Begins a round.
    std::optional<Retrieval> retrieval;  ///< Of the last round.
    std::optional<Verdict> verdict;      ///< Of the last round.
    std::size_t encoder_tokens = 0;      ///< Added.
    bool outdated = false;               ///< The library changed under the rounds so far, so none of them counts.
    std::optional<std::string> failure;
    std::optional<Draft> draft;
    std::optional<std::vector<Check>> checks;
    std::optional<Escalation> escalation;
    std::optional<Reply> reply;
    std::optional<Status> status;
  };

  Question question;
  policy::Policy policy;  ///< As it was when the run began, with only the glossary's groups that bear on the question.

  Understanding understanding;
  std::vector<Round> rounds;
  std::size_t outdated_rounds = 0;
  std::size_t encoder_tokens = 0;
  std::optional<std::string> failure;  ///< Why the search could not be made.
  std::optional<Draft> draft;
  std::vector<Check> checks;
  std::optional<Escalation> escalation;
  std::optional<Reply> reply;
  Status status = Status::kRunning;

  /// The one with the highest confidence; of equals, the last. Null before any has found evidence.
  const Round* best_round() const;
  double confidence() const;
  library::Filter filter() const;
};

void reduce(State& state, State::Update update);

void to_json(Json& json, const State& state);
void from_json(const Json& json, State& state);
void to_json(Json& json, const State::Update& update);
void from_json(const Json& json, State::Update& update);

}  // namespace vouch::agent
