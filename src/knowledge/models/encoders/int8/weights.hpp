#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Weights into int8, in forms that are right on every x86-64 processor.
namespace vouch::models {

/// A dense layer.
struct QuantisedLayer {
  std::vector<std::int8_t> levels;  ///< A row for each input, a column for each output.
  std::vector<float> columns;       ///< Three rows: each output's scale, the sum of its weights, and its bias.
};

/// `weights` has a row for each output, as PyTorch stores it. The number of inputs must be even.
QuantisedLayer quantise_layer(std::span<const float> weights, std::span<const float> biases);

/// A word's entry in the table is its scale as a float, then a level for each dimension.
constexpr std::size_t word_entry_size(std::size_t width) { return sizeof(float) + width; }
void append_word(std::span<const float> vector, std::string& table);
void read_word(std::string_view table, std::size_t id, std::span<float> vector);

}  // namespace vouch::models
