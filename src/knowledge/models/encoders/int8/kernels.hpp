#pragma once

#include <cstddef>
#include <cstdint>

/// Everything between two of a transformer's matrix products. Each kernel turns a product's integer sums into numbers,
/// does its own work, and quantises the result for the next product while the row is still in the cache.
///
/// Every token has its own range. A few tokens have far larger values than the rest, and one range for a whole
/// sequence would spend most of its 256 levels on them.
namespace vouch::models {

enum class Simd : std::uint8_t { kSse2, kAvx2, kAvx512 };

/// The widest that this processor has. The narrower ones work too.
Simd widest_simd();

/// A row for each token. A value is its row's lowest value plus its level times its row's step.
struct QuantisedRows {
  std::uint8_t* levels;
  float* ranges;  ///< For each row, the lowest value and the step.
};

/// QuantisedRows times a QuantisedLayer, still as integers.
struct Product {
  std::size_t rows;
  std::size_t width;
  const std::int32_t* sums;
  const float* ranges;   ///< Those of the QuantisedRows.
  const float* columns;  ///< Those of the QuantisedLayer.
};

struct LayerNorm {
  const float* gains;
  const float* biases;
  float epsilon;
};

/// The normalised sum of `words` and `positions`, both as `hidden` and quantised.
void embed(Simd simd, std::size_t rows, std::size_t width, const float* words, const float* positions,
           const LayerNorm& norm, float* hidden, QuantisedRows out);

/// The normalised sum of `product` and the same rows of `residual`, both as `hidden` and quantised.
void add_and_normalise(Simd simd, const Product& product, const float* residual, const LayerNorm& norm, float* hidden,
                       QuantisedRows out);

void gelu(Simd simd, const Product& product, QuantisedRows out);

/// The width of a head must be a multiple of this.
constexpr std::size_t kAttentionTile = 8;

/// Self-attention for the first `queries` tokens. A row of `product` is a token's query, key and value, side by side.
void attend(Simd simd, const Product& product, std::size_t heads, std::size_t queries, QuantisedRows out);

}  // namespace vouch::models
