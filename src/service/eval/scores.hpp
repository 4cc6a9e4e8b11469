#pragma once

#include <optional>
#include <span>

#include "service/eval/trial.hpp"

namespace vouch::eval {

/// An answer is right where its first citation is a gold document. A share of nothing has no value.
struct Scores {
  std::size_t questions = 0;
  std::size_t answerable = 0;
  std::size_t answered = 0;
  /// Over the answerable questions: the share of gold documents among the first five documents of the evidence.
  std::optional<double> recall_at_5;
  std::optional<double> coverage;  ///< Right answers, as a share of the answerable questions.
  double wrong = 0;                ///< As a share of the answers given.
  /// The chance that a question whose best passage is from a gold document has more confidence than one whose is not.
  std::optional<double> auroc;
  /// Of the right answers with gold strings: the share that hold one of `answers` and all of `must_hold`.
  std::optional<double> complete;
  double median_ms = 0;
  double p95_ms = 0;
  double encoder_tokens = 0;  ///< The mean for a question.
};

/// There is at least one case, and an outcome for each.
Scores score(std::span<const Case> cases, std::span<const Outcome> outcomes);

}  // namespace vouch::eval
