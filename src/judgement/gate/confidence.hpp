#pragma once

#include <span>
#include <string_view>

#include "judgement/gate/signals.hpp"

namespace vouch::gate {

struct Weight {
  std::string_view signal;
  double value = 0;
};

/// A logistic model. A signal that was not measured counts as zero.
struct Factor {
  double bias = 0;
  std::span<const Weight> weights;
};

/// The probability that the quotation is a right answer: that the passage is the right one for the subject, times that
/// the quotation answers what was asked about it. As a product, neither can make up for the other.
double confidence(const Signals& signals);

/// The ids of the embedder and the reranker that the shipped weights were fitted with.
constexpr std::string_view kFittedEncoders =
    "paraphrase-multilingual-MiniLM-L12-v2@c2a1fe30dd5a020c mmarco-mMiniLMv2-L12-H384-v1@1daef6ce53c061f4";

/// "shipped" for those encoders, and "none" for any others.
std::string_view calibration_for(std::string_view encoders);

}  // namespace vouch::gate
