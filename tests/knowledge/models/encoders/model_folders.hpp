#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <random>
#include <string>
#include <vector>

#include "base/core/json.hpp"
#include "knowledge/models/encoders/catalog.hpp"
#include "knowledge/models/encoders/model_source.hpp"
#include "support/temp_folder.hpp"

/// Model folders for tests to load, change and damage.
namespace vouch::models {

inline std::filesystem::path pulled_folder(const PinnedModel& model,
                                           const std::filesystem::path& cache = default_cache_folder()) {
  return cache / "models" / model.name / model.revision;
}

inline void link_files(const std::filesystem::path& from, const std::filesystem::path& to,
                       const std::vector<std::string_view>& names) {
  for (const std::string_view name : names) {
    create_directories((to / name).parent_path());
    create_symlink(from / name, to / name);
  }
}

struct TinyModel {
  std::string type = "F32";
  bool bert_head = false;
  unsigned seed = 1;
  Json config_changes = Json::object();
};

inline std::map<std::string, std::vector<std::size_t>> tiny_shapes(bool bert_head) {
  std::map<std::string, std::vector<std::size_t>> shapes{{"embeddings.word_embeddings.weight", {250'002, 8}},
                                                         {"embeddings.position_embeddings.weight", {34, 8}},
                                                         {"embeddings.token_type_embeddings.weight", {1, 8}}};
  const auto add = [&](const std::string& layer, const std::vector<std::size_t>& shape) {
    shapes[layer + ".weight"] = shape;
    shapes[layer + ".bias"] = {shape[0]};
  };
  const std::string layer = "encoder.layer.0.";
  for (const char* part : {"self.query", "self.key", "self.value", "output.dense"})
    add(layer + "attention." + part, {8, 8});
  for (const auto& part : {std::string("embeddings."), layer + "attention.output.", layer + "output."})
    add(part + "LayerNorm", {8});
  add(layer + "intermediate.dense", {16, 8});
  add(layer + "output.dense", {8, 16});
  add(bert_head ? "bert.pooler.dense" : "classifier.dense", {8, 8});
  add(bert_head ? "classifier" : "classifier.out_proj", {1, 8});
  return shapes;
}

/// One layer of seeded weights, with the real vocabulary. Their values do not depend on `type` or `bert_head`.
inline void write_tiny_model(const TempFolder& folder, const std::filesystem::path& name, const TinyModel& model) {
  std::mt19937 random(model.seed);
  std::string values;  // Every tensor repeats these, which all three types hold exactly.
  for (int i = 0; i < 1009; ++i) {
    const float value = static_cast<float>(static_cast<int>(random() % 33) - 16) / 16;
    const auto half = static_cast<_Float16>(value);
    const std::string_view whole(reinterpret_cast<const char*>(&value), 4);
    values += model.type == "F16" ? std::string_view(reinterpret_cast<const char*>(&half), 2)
                                  : whole.substr(model.type == "BF16" ? 2 : 0);
  }
  Json header;
  std::string data;
  for (const auto& [tensor, shape] : tiny_shapes(model.bert_head)) {
    const std::size_t begin = data.size();
    const std::size_t end = begin + shape[0] * (shape.size() > 1 ? shape[1] : 1) * values.size() / 1009;
    while (data.size() < end) data += values;
    data.resize(end);
    header[tensor] = {{"dtype", model.type}, {"shape", shape}, {"data_offsets", {begin, end}}};
  }
  const std::string text = header.dump();
  const std::uint64_t size = text.size();
  folder.write(name / kWeightsFile, std::string(reinterpret_cast<const char*>(&size), sizeof size) + text + data);

  Json config = Json::parse(R"({"model_type": "xlm-roberta", "num_hidden_layers": 1, "num_attention_heads": 1,
      "hidden_size": 8, "intermediate_size": 16, "vocab_size": 250002, "type_vocab_size": 1,
      "max_position_embeddings": 34})");
  config.update(model.config_changes);
  folder.write(name / kConfigFile, config.dump());
  copy_file(pulled_folder(kDefaultEmbedder) / kVocabularyFile, folder.path() / name / kVocabularyFile,
            std::filesystem::copy_options::overwrite_existing);
}

}  // namespace vouch::models
