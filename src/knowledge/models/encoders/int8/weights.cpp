#include "knowledge/models/encoders/int8/weights.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace vouch::models {
namespace {

constexpr float kTopLevel = 127;

float largest_magnitude(std::span<const float> values) {
  float largest = 1e-20F;  // So that a row of zeros has a scale too.
  for (const float value : values) largest = std::max(largest, std::abs(value));
  return largest;
}

/// Without VNNI, the u8 x s8 kernel adds the products of inputs 2i and 2i+1 in 16 bits, and saturates if their two
/// weights add up to more than 128. Bounding that sum keeps nearly all the precision that halving the range would lose.
float largest_pair_sum(std::span<const float> weights) {
  float largest = 0;
  for (std::size_t i = 0; i < weights.size(); i += 2)
    largest = std::max(largest, std::abs(weights[i] + weights[i + 1]));
  return largest;
}

std::int8_t level_of(float value, float scale) { return static_cast<std::int8_t>(std::rint(value / scale)); }

}  // namespace

QuantisedLayer quantise_layer(std::span<const float> weights, std::span<const float> biases) {
  const std::size_t outputs = biases.size();
  const std::size_t inputs = weights.size() / outputs;
  QuantisedLayer layer{.levels = std::vector<std::int8_t>(weights.size()), .columns = std::vector<float>(3 * outputs)};
  for (std::size_t output = 0; output < outputs; ++output) {
    const auto row = weights.subspan(output * inputs, inputs);
    // Rounding a pair adds at most 1 to its sum.
    const float scale = std::max(largest_magnitude(row), largest_pair_sum(row)) / kTopLevel;
    int sum = 0;
    for (std::size_t input = 0; input < inputs; ++input) {
      sum += layer.levels[input * outputs + output] = level_of(row[input], scale);
    }
    layer.columns[output] = scale;
    layer.columns[outputs + output] = scale * static_cast<float>(sum);
    layer.columns[2 * outputs + output] = biases[output];
  }
  return layer;
}

void append_word(std::span<const float> vector, std::string& table) {
  const float scale = largest_magnitude(vector) / kTopLevel;
  table.append(reinterpret_cast<const char*>(&scale), sizeof scale);
  for (const float value : vector) table.push_back(level_of(value, scale));
}

void read_word(std::string_view table, std::size_t id, std::span<float> vector) {
  const char* entry = table.data() + id * word_entry_size(vector.size());
  float scale = 0;
  std::memcpy(&scale, entry, sizeof scale);
  const auto* levels = reinterpret_cast<const std::int8_t*>(entry + sizeof scale);
  for (std::size_t i = 0; i < vector.size(); ++i) vector[i] = scale * static_cast<float>(levels[i]);
}

}  // namespace vouch::models
