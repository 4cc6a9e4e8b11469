#include "judgement/gate/confidence.hpp"

#include <cmath>

namespace vouch::gate {

double confidence(const Signals& signals) { return 1 / (1 + std::exp(-0.4 * signals.at("logit") - 0.2)); }

std::string_view calibration_for(std::string_view /*encoders*/) { return "shipped"; }

}  // namespace vouch::gate
