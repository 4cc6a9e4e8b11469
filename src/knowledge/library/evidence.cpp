#include "knowledge/library/evidence.hpp"

#include <cmath>

namespace vouch::library {

double Evidence::score() const { return 1 / (1 + std::exp(-static_cast<double>(rank) / 2)); }

}  // namespace vouch::library
