#include "knowledge/models/encoders/int8/runtime.hpp"

#include <onnxruntime/core/session/onnxruntime_lite_custom_op.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "knowledge/models/encoders/int8/kernels.hpp"

namespace vouch::models {
namespace {

using Floats = Ort::Custom::Tensor<float>;
using Levels = Ort::Custom::Tensor<std::uint8_t>;
using Sums = Ort::Custom::Tensor<std::int32_t>;

Product product_of(const Sums& sums, const Floats& ranges, const Floats& columns) {
  return {.rows = static_cast<std::size_t>(sums.Shape()[0]),
          .width = static_cast<std::size_t>(sums.Shape()[1]),
          .sums = sums.Data(),
          .ranges = ranges.Data(),
          .columns = columns.Data()};
}

QuantisedRows allocate(const std::vector<std::int64_t>& shape, Levels& levels, Floats& ranges) {
  return {.levels = levels.Allocate(shape), .ranges = ranges.Allocate({shape[0], 2})};
}

void embed_operator(const Floats& words, const Floats& positions, const Floats& gains, const Floats& biases,
                    float epsilon, Levels& out_levels, Floats& out_ranges, Floats& hidden) {
  const auto& shape = words.Shape();
  embed(widest_simd(), static_cast<std::size_t>(shape[0]), static_cast<std::size_t>(shape[1]), words.Data(),
        positions.Data(), {.gains = gains.Data(), .biases = biases.Data(), .epsilon = epsilon}, hidden.Allocate(shape),
        allocate(shape, out_levels, out_ranges));
}

void add_and_normalise_operator(const Sums& sums, const Floats& ranges, const Floats& columns, const Floats& residual,
                                const Floats& gains, const Floats& biases, float epsilon, Levels& out_levels,
                                Floats& out_ranges, Floats& hidden) {
  add_and_normalise(widest_simd(), product_of(sums, ranges, columns), residual.Data(),
                    {.gains = gains.Data(), .biases = biases.Data(), .epsilon = epsilon}, hidden.Allocate(sums.Shape()),
                    allocate(sums.Shape(), out_levels, out_ranges));
}

void gelu_operator(const Sums& sums, const Floats& ranges, const Floats& columns, Levels& out_levels,
                   Floats& out_ranges) {
  gelu(widest_simd(), product_of(sums, ranges, columns), allocate(sums.Shape(), out_levels, out_ranges));
}

void attend_operator(const Sums& sums, const Floats& ranges, const Floats& columns, std::int64_t heads,
                     std::int64_t most_queries, Levels& out_levels, Floats& out_ranges) {
  const std::int64_t queries = std::min(most_queries, sums.Shape()[0]);
  attend(widest_simd(), product_of(sums, ranges, columns), static_cast<std::size_t>(heads),
         static_cast<std::size_t>(queries), allocate({queries, sums.Shape()[1] / 3}, out_levels, out_ranges));
}

struct Runtime {
  Runtime() {
    add("Embed", embed_operator);
    add("AddAndNormalise", add_and_normalise_operator);
    add("Gelu", gelu_operator);
    add("Attend", attend_operator);
  }

  template <typename... Arguments>
  void add(const char* name, void (*function)(Arguments...)) {
    auto added = std::make_shared<Ort::Custom::OrtLiteCustomFunc<Arguments...>>(name, "CPUExecutionProvider", function);
    domain.Add(added.get());
    operators.push_back(std::move(added));
  }

  // Failures reach the caller as exceptions, so the runtime need not print them too.
  Ort::Env environment{ORT_LOGGING_LEVEL_FATAL, "vouch"};
  Ort::CustomOpDomain domain{kOperatorDomain};
  std::vector<std::shared_ptr<OrtCustomOp>> operators;
};

/// Never destroyed, because it must outlive every session, even one that a static object holds.
Runtime& runtime() {
  static auto* const instance = new Runtime;
  return *instance;
}

}  // namespace

const Ort::Env& runtime_environment() { return runtime().environment; }

Ort::SessionOptions session_options() {
  Ort::SessionOptions options;
  options.Add(runtime().domain);
  options.SetIntraOpNumThreads(1);
  // The graph is already fused, and left as it is it does not depend on the processor.
  options.SetGraphOptimizationLevel(ORT_DISABLE_ALL);
  // A plan of allocations would be made and kept for every length of sequence, and saves no time.
  options.DisableMemPattern();
  return options;
}

}  // namespace vouch::models
