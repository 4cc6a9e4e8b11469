#include "knowledge/models/encoders/int8/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>
#include <vector>

// Plain loops, which the compiler vectorises once for each instruction set. That needs -O3 and -ffast-math, and
// std::fmin and std::fmax rather than std::min and std::max.
namespace vouch::models {
namespace {

template <std::size_t kCount>
using Lanes = std::integral_constant<std::size_t, kCount>;

[[gnu::target("avx512f,avx512bw,avx512dq,avx512vl,fma"), gnu::flatten]] void on_avx512(const auto& kernel) {
  kernel(Lanes<16>());
}
[[gnu::target("avx2,fma"), gnu::flatten]] void on_avx2(const auto& kernel) { kernel(Lanes<8>()); }
[[gnu::flatten]] void on_sse2(const auto& kernel) { kernel(Lanes<4>()); }

/// Calls `kernel` with the number of floats in a vector register.
void compiled_for(Simd simd, const auto& kernel) {
  if (simd == Simd::kAvx512) return on_avx512(kernel);
  if (simd == Simd::kAvx2) return on_avx2(kernel);
  on_sse2(kernel);
}

/// This thread's working memory, aligned to a cache line. It lasts until the next call.
float* scratch(std::size_t count) {
  struct alignas(64) Line {
    std::array<float, 16> values;
  };
  thread_local std::vector<Line> lines;
  lines.resize(std::max(lines.size(), count / 16 + 1));
  return reinterpret_cast<float*>(lines.data());
}

/// Within 3 parts in a million. The exponent is held to ±60, so that no later product is denormal, which is slow.
float power_of_two(float exponent) {
  exponent = std::fmin(std::fmax(exponent, -60.0F), 60.0F);
  const auto biased = static_cast<std::int32_t>(exponent + 127.5F);
  const float x = exponent - static_cast<float>(biased - 127);
  const float fraction = 0.9999992F + x * (0.6931219F + x * (0.2402498F + x * (0.05591721F + x * 0.00956053F)));
  return fraction * std::bit_cast<float>(biased << 23);
}

/// Within 0.00003 of the definition by erf: the normal distribution as the logistic of a fitted odd polynomial.
float gelu_of(float x) {
  const float square = std::fmin(x * x, 50.0F);
  const float logit = x * (1.5950158F + square * (0.0740113F - square * 0.000703034F));
  return x / (1 + power_of_two(-std::numbers::log2e_v<float> * logit));
}

void restore(const Product& product, std::size_t row, float* __restrict values) {
  const std::size_t width = product.width;
  const std::int32_t* sums = product.sums + row * width;
  const float* scales = product.columns;
  const float* weight_sums = scales + width;
  const float* biases = weight_sums + width;
  const float lowest = product.ranges[2 * row];
  const float step = product.ranges[2 * row + 1];
  for (std::size_t i = 0; i < width; ++i) {
    values[i] = static_cast<float>(sums[i]) * step * scales[i] + lowest * weight_sums[i] + biases[i];
  }
}

void quantise(const float* values, std::size_t width, QuantisedRows out, std::size_t row) {
  float lowest = values[0];
  float highest = values[0];
  for (std::size_t i = 0; i < width; ++i) {
    lowest = std::fmin(lowest, values[i]);
    highest = std::fmax(highest, values[i]);
  }
  const float step = std::max(highest - lowest, 1e-20F) / 255;
  out.ranges[2 * row] = lowest;
  out.ranges[2 * row + 1] = step;
  std::uint8_t* __restrict levels = out.levels + row * width;
  for (std::size_t i = 0; i < width; ++i) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is never negative, and this form vectorises.
    levels[i] = static_cast<std::uint8_t>(static_cast<std::int32_t>((values[i] - lowest) / step + 0.5F));
  }
}

void add_and_normalise_row(float* __restrict values, const float* addend, std::size_t width, const LayerNorm& norm) {
  float sum = 0;
  for (std::size_t i = 0; i < width; ++i) sum += values[i] += addend[i];
  const float mean = sum / static_cast<float>(width);
  float squares = 0;
  for (std::size_t i = 0; i < width; ++i) squares += (values[i] - mean) * (values[i] - mean);
  const float scale = 1 / std::sqrt(squares / static_cast<float>(width) + norm.epsilon);
  for (std::size_t i = 0; i < width; ++i) values[i] = (values[i] - mean) * scale * norm.gains[i] + norm.biases[i];
}

/// For each of a tile of outputs: the sum over i of `vectors[i]` times `scalars[output * output_stride + i * stride]`.
template <std::size_t kLanes>
void multiply_tile(const float* vectors, std::size_t count, const float* scalars, std::size_t output_stride,
                   std::size_t stride, float* outputs) {
  using Vector [[gnu::vector_size(kLanes * sizeof(float))]] = float;
  Vector sums[kAttentionTile] = {};
  for (std::size_t i = 0; i < count; ++i) {
    Vector vector;
    std::memcpy(&vector, vectors + i * kLanes, sizeof vector);
    for (std::size_t output = 0; output < kAttentionTile; ++output) {
      sums[output] += vector * scalars[output * output_stride + i * stride];
    }
  }
  for (std::size_t output = 0; output < kAttentionTile; ++output) {
    const Vector sum = sums[output];
    std::memcpy(outputs + output * kLanes, &sum, sizeof sum);
  }
}

/// Turns each lane's scores, which are logarithms to base 2, into weights, and gives each lane's total weight.
template <std::size_t kLanes>
std::array<float, kLanes> exponentiate(float* scores, std::size_t keys) {
  std::array<float, kLanes> highest;
  std::copy_n(scores, kLanes, highest.begin());
  for (const float* score = scores; score != scores + keys * kLanes; score += kLanes) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < kLanes; ++lane) highest[lane] = std::fmax(highest[lane], score[lane]);
  }
  std::array<float, kLanes> totals{};
  for (float* score = scores; score != scores + keys * kLanes; score += kLanes) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      totals[lane] += score[lane] = power_of_two(score[lane] - highest[lane]);
  }
  return totals;
}

/// One head's columns of the restored tokens.
struct Head {
  std::size_t width;
  std::size_t tokens;
  std::size_t stride;  ///< From one token to the next.
  const float* keys;
  const float* values;
};

/// Replaces the queries of kLanes tokens by what they attend to. Each token has a lane, so nothing is summed across a
/// register. `work` has room for the head's width and its tokens, rounded up to a tile, in each lane.
template <std::size_t kLanes>
void attend_block(const Head& head, float* queries, float* work) {
  float* block = work;
  float* scores = work + head.width * kLanes;
  const float scale = std::numbers::log2e_v<float> / std::sqrt(static_cast<float>(head.width));
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    for (std::size_t i = 0; i < head.width; ++i) block[i * kLanes + lane] = queries[lane * head.stride + i] * scale;
  }
  for (std::size_t key = 0; key < head.tokens; key += kAttentionTile) {
    multiply_tile<kLanes>(block, head.width, head.keys + key * head.stride, head.stride, 1, scores + key * kLanes);
  }
  const std::array<float, kLanes> totals = exponentiate<kLanes>(scores, head.tokens);
  for (std::size_t i = 0; i < head.width; i += kAttentionTile) {
    multiply_tile<kLanes>(scores, head.tokens, head.values + i, 1, head.stride, block + i * kLanes);
  }
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const float share = 1 / totals[lane];
    for (std::size_t i = 0; i < head.width; ++i) queries[lane * head.stride + i] = block[i * kLanes + lane] * share;
  }
}

}  // namespace

Simd widest_simd() {
  if (__builtin_cpu_supports("x86-64-v4")) return Simd::kAvx512;
  return __builtin_cpu_supports("x86-64-v3") ? Simd::kAvx2 : Simd::kSse2;
}

void embed(Simd simd, std::size_t rows, std::size_t width, const float* words, const float* positions,
           const LayerNorm& norm, float* hidden, QuantisedRows out) {
  std::copy_n(words, rows * width, hidden);
  compiled_for(simd, [=](auto) {
    for (std::size_t row = 0; row < rows; ++row) {
      add_and_normalise_row(hidden + row * width, positions + row * width, width, norm);
      quantise(hidden + row * width, width, out, row);
    }
  });
}

void add_and_normalise(Simd simd, const Product& product, const float* residual, const LayerNorm& norm, float* hidden,
                       QuantisedRows out) {
  compiled_for(simd, [=](auto) {
    for (std::size_t row = 0; row < product.rows; ++row) {
      float* values = hidden + row * product.width;
      restore(product, row, values);
      add_and_normalise_row(values, residual + row * product.width, product.width, norm);
      quantise(values, product.width, out, row);
    }
  });
}

void gelu(Simd simd, const Product& product, QuantisedRows out) {
  float* values = scratch(product.width);
  compiled_for(simd, [=](auto) {
    for (std::size_t row = 0; row < product.rows; ++row) {
      restore(product, row, values);
      for (std::size_t i = 0; i < product.width; ++i) values[i] = gelu_of(values[i]);
      quantise(values, product.width, out, row);
    }
  });
}

void attend(Simd simd, const Product& product, std::size_t heads, std::size_t queries, QuantisedRows out) {
  constexpr std::size_t kMostLanes = 16;
  const std::size_t width = product.width / 3;
  const std::size_t head_width = width / heads;
  // One cache line more than a row, or a head's keys would crowd into a few of the cache's sets.
  const std::size_t stride = product.width + 16;
  // Whole blocks and tiles run past the last token. What they compute there is never used.
  const std::size_t padded_rows = (product.rows + kMostLanes - 1) / kMostLanes * kMostLanes;
  float* tokens = scratch(padded_rows * stride + (head_width + padded_rows) * kMostLanes);
  float* work = tokens + padded_rows * stride;
  std::fill(tokens + product.rows * stride, work, 0.0F);

  compiled_for(simd, [=](auto lanes) {
    for (std::size_t row = 0; row < product.rows; ++row) restore(product, row, tokens + row * stride);
    for (float* first = tokens; first != tokens + width; first += head_width) {
      const Head head{.width = head_width,
                      .tokens = product.rows,
                      .stride = stride,
                      .keys = first + width,
                      .values = first + 2 * width};
      for (std::size_t row = 0; row < queries; row += lanes) attend_block<lanes>(head, first + row * stride, work);
    }
    for (std::size_t row = 0; row < queries; ++row) quantise(tokens + row * stride, width, out, row);
  });
}

}  // namespace vouch::models
