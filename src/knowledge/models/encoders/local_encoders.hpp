#pragma once

#include <memory>

#include "base/system/scheduler.hpp"
#include "knowledge/models/encoders/encoder.hpp"
#include "knowledge/models/encoders/int8/transformer.hpp"
#include "knowledge/models/encoders/tokenizer.hpp"

/// The two ports, in process. Each text is one task of the scheduler, so nothing is padded.
namespace vouch::models {

struct LocalModel {
  std::shared_ptr<const Tokenizer> tokenizer;
  std::unique_ptr<const Transformer> transformer;
};

std::shared_ptr<const Embedder> make_local_embedder(LocalModel model, system::Scheduler& scheduler);
std::shared_ptr<const Reranker> make_local_reranker(LocalModel model, system::Scheduler& scheduler);

}  // namespace vouch::models
