#pragma once

#include <string_view>

#include "judgement/gate/signals.hpp"

namespace vouch::gate {

/// The probability that the quotation is a right answer.
double confidence(const Signals& signals);

/// "shipped" for the encoders that the gate was fitted with, and "none" for any others.
std::string_view calibration_for(std::string_view encoders);

}  // namespace vouch::gate
