#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "answering/desk/tickets.hpp"
#include "knowledge/search/query.hpp"

namespace vouch::agent {

enum class Status : std::uint8_t { kRunning, kAnswered, kEscalated, kClarify, kDeclined, kDegraded, kFailed };
enum class AnsweredBy : std::uint8_t { kQuotation, kExpert, kRule };
enum class CheckResult : std::uint8_t { kPassed, kFailed, kNotRun };

/// The names that users see: "answered", "quotation", "not_run".
std::string_view name_of(Status status);
std::string_view name_of(AnsweredBy by);
std::string_view name_of(CheckResult result);

struct Citation {
  library::Passage passage;  ///< The one in which the quotation starts.
  text::Span span;           ///< In bytes of the revision's text.
  std::string quote;
};

struct Check {
  std::string name;
  CheckResult result = CheckResult::kNotRun;
};

struct Signal {
  std::string name;
  double value = 0;
};

/// One search, and what the gate made of it.
struct RoundTrace {
  std::string query;
  double confidence = 0;
  std::vector<Signal> signals;
  std::vector<search::Found> evidence;
};

struct StepTrace {
  std::string step;
  std::string next;    ///< Empty where the run ended or paused.
  std::string reason;  ///< Why it went there; empty where there was no choice.
  std::int64_t milliseconds = 0;
};

struct Trace {
  std::string policy_version;
  std::vector<StepTrace> steps;
  std::vector<RoundTrace> rounds;
};

/// A run as one reader may see it now.
struct Answer {
  std::string run_id;
  std::string conversation_id;
  std::string question;
  Status status = Status::kRunning;
  std::optional<AnsweredBy> answered_by;
  std::string text;  ///< The answer, or what to tell the asker in its place, in their language.
  double confidence = 0;
  std::string calibrated_on;  ///< "shipped", or "none" for encoders that the gate was not fitted to.
  std::string reason;
  std::vector<std::string> notes;  ///< What the asker should know besides, such as that vectors are pending.
  std::vector<Citation> citations;
  std::vector<search::Found> evidence;
  std::vector<Check> checks;
  std::optional<desk::Ticket> ticket;
  std::int64_t milliseconds = 0;  ///< Spent in steps, so not while it waited for an expert.
  std::size_t encoder_tokens = 0;
  std::optional<Trace> trace;
};

}  // namespace vouch::agent
