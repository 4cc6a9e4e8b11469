#include "judgement/gate/confidence.hpp"

#include <cmath>

#include "judgement/gate/shipped_weights.hpp"

namespace vouch::gate {
namespace {

double probability(const Factor& factor, const Signals& signals) {
  double sum = factor.bias;
  for (const Weight& weight : factor.weights) {
    if (const auto signal = signals.find(weight.signal); signal != signals.end()) sum += weight.value * signal->second;
  }
  return 1 / (1 + std::exp(-sum));
}

}  // namespace

double confidence(const Signals& signals) { return probability(kOnSubject, signals) * probability(kAnswers, signals); }

std::string_view calibration_for(std::string_view encoders) { return encoders == kFittedEncoders ? "shipped" : "none"; }

}  // namespace vouch::gate
