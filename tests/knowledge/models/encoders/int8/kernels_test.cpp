// Checks each kernel, on every instruction set that this processor has, against its definition in doubles.
#include "knowledge/models/encoders/int8/kernels.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "knowledge/models/encoders/int8/weights.hpp"

namespace vouch::models {
namespace {

using Row = std::vector<double>;
using Rows = std::vector<Row>;

std::vector<float> seeded_values(std::size_t count, unsigned seed, float spread) {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal;
  std::vector<float> values(count);
  std::ranges::generate(values, [&] { return spread * normal(random); });
  return values;
}

/// A Product, and the numbers that it stands for.
struct Input {
  Input(std::size_t rows, std::size_t width, float spread)
      : ranges(seeded_values(2 * rows, 1, 0.5F)),
        columns(seeded_values(3 * width, 2, spread)),
        values(rows, Row(width)) {
    for (const float sum : seeded_values(rows * width, 3, 3)) sums.push_back(static_cast<std::int32_t>(sum));
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t i = 0; i < width; ++i) {
        values[row][i] = 1.0 * sums[row * width + i] * ranges[2 * row + 1] * columns[i] +
                         ranges[2 * row] * columns[width + i] + columns[2 * width + i];
      }
    }
    product = {.rows = rows, .width = width, .sums = sums.data(), .ranges = ranges.data(), .columns = columns.data()};
  }

  std::vector<std::int32_t> sums;
  std::vector<float> ranges;
  std::vector<float> columns;
  Rows values;
  Product product{};
};

/// Expects each value that `kernel` writes to be the level nearest to the expected one, in 255 steps of its row's
/// range.
void expect_rows(const Rows& expected, const auto& kernel) {
  const std::size_t width = expected[0].size();
  for (const Simd simd : {Simd::kSse2, Simd::kAvx2, Simd::kAvx512}) {
    if (simd > widest_simd()) continue;
    std::vector<std::uint8_t> levels(expected.size() * width);
    std::vector<float> ranges(expected.size() * 2);
    kernel(simd, QuantisedRows{.levels = levels.data(), .ranges = ranges.data()});
    for (std::size_t row = 0; row < expected.size(); ++row) {
      const auto [lowest, highest] = std::ranges::minmax(expected[row]);
      for (std::size_t i = 0; i < width; ++i) {
        ASSERT_NEAR(ranges[2 * row] + ranges[2 * row + 1] * levels[row * width + i], expected[row][i],
                    (highest - lowest) / 255 * 0.53 + 1e-4)
            << "instruction set " << static_cast<int>(simd) << ", row " << row << ", column " << i;
      }
    }
  }
}

Row attention_of(const Rows& tokens, std::size_t query, std::size_t heads) {
  const std::size_t width = tokens[0].size() / 3;
  const std::size_t head_width = width / heads;
  Row attended(width);
  for (std::size_t first = 0; first < width; first += head_width) {
    Row weights;
    for (const Row& token : tokens) {
      const double* own = &tokens[query][first];
      weights.push_back(std::inner_product(own, own + head_width, &token[width + first], 0.0) / std::sqrt(head_width));
    }
    const double highest = std::ranges::max(weights);
    double total = 0;
    for (double& weight : weights) total += weight = std::exp(weight - highest);
    for (std::size_t key = 0; key < tokens.size(); ++key) {
      for (std::size_t i = first; i < first + head_width; ++i)
        attended[i] += weights[key] / total * tokens[key][2 * width + i];
    }
  }
  return attended;
}

TEST(Kernels, AttendAtLengthsAroundEveryBlockSize) {
  for (const std::size_t tokens : {33, 1, 3, 8, 9, 16, 17}) {
    for (const float spread : {0.5F, 8.0F}) {
      const Input input(tokens, 3 * 48, spread);
      Rows expected;
      for (std::size_t query = 0; query < tokens; ++query) expected.push_back(attention_of(input.values, query, 2));
      expect_rows(expected, [&](Simd simd, QuantisedRows out) { attend(simd, input.product, 2, tokens, out); });
      expect_rows({expected[0]}, [&](Simd simd, QuantisedRows out) { attend(simd, input.product, 2, 1, out); });
    }
  }
}

TEST(Kernels, GeluOfZerosAndOfSmallAndHugeValues) {
  for (const float spread : {0.0F, 0.3F, 2.0F, 500.0F}) {
    const Input input(5, 203, spread);
    Rows expected = input.values;
    for (Row& row : expected) {
      for (double& x : row) x *= (1 + std::erf(x / std::numbers::sqrt2)) / 2;
    }
    expect_rows(expected, [&](Simd simd, QuantisedRows out) { gelu(simd, input.product, out); });
  }
}

TEST(Kernels, BothNormalisations) {
  constexpr std::size_t kRows = 3;
  constexpr std::size_t kWidth = 72;
  const Input input(kRows, kWidth, 1);
  const auto addend = seeded_values(kRows * kWidth, 4, 1);
  const auto gains = seeded_values(kWidth, 5, 1);
  const auto biases = seeded_values(kWidth, 6, 1);
  const LayerNorm norm{.gains = gains.data(), .biases = biases.data(), .epsilon = 0.25F};
  std::vector<float> words;
  Rows expected = input.values;
  for (Row& row : expected) {
    for (double& value : row) {
      words.push_back(static_cast<float>(value));
      value += addend[words.size() - 1];
    }
    const double mean = std::reduce(row.begin(), row.end()) / kWidth;
    const double variance = std::inner_product(row.begin(), row.end(), row.begin(), 0.0) / kWidth - mean * mean;
    for (std::size_t i = 0; i < kWidth; ++i)
      row[i] = (row[i] - mean) / std::sqrt(variance + norm.epsilon) * gains[i] + biases[i];
  }

  for (const bool embedding : {true, false}) {
    expect_rows(expected, [&](Simd simd, QuantisedRows out) {
      std::vector<float> hidden(kRows * kWidth);
      if (embedding) {
        embed(simd, kRows, kWidth, words.data(), addend.data(), norm, hidden.data(), out);
      } else {
        add_and_normalise(simd, input.product, addend.data(), norm, hidden.data(), out);
      }
      for (std::size_t i = 0; i < hidden.size(); ++i) ASSERT_NEAR(hidden[i], expected[i / kWidth][i % kWidth], 1e-4);
    });
  }
}

TEST(Weights, NoPairOfLevelsCanSaturateSixteenBits) {
  constexpr std::size_t kInputs = 6;
  constexpr std::size_t kOutputs = 500;
  auto weights = seeded_values(kInputs * kOutputs, 7, 1);
  std::fill_n(weights.begin(), kInputs, 1.0F);

  const QuantisedLayer layer = quantise_layer(weights, std::vector<float>(kOutputs));

  for (std::size_t output = 0; output < kOutputs; ++output) {
    const auto level = [&](std::size_t input) { return layer.levels[input * kOutputs + output]; };
    for (std::size_t input = 0; input < kInputs; ++input) {
      const float scale = layer.columns[output];
      EXPECT_NEAR(scale * level(input), weights[output * kInputs + input], scale * 0.501);
      EXPECT_LE(255 * std::abs(level(input) + level(input ^ 1U)), INT16_MAX);
    }
  }
}

}  // namespace
}  // namespace vouch::models
