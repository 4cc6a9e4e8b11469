#include "knowledge/models/encoders/int8/prepared_model.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <memory>
#include <optional>
#include <vector>

#include "base/core/hash.hpp"
#include "base/observe/log.hpp"
#include "base/system/file_lock.hpp"
#include "base/system/files.hpp"
#include "knowledge/models/encoders/int8/graph_builder.hpp"
#include "knowledge/models/encoders/int8/runtime.hpp"
#include "knowledge/models/encoders/int8/weights.hpp"

namespace vouch::models {
namespace {

namespace fs = std::filesystem;

/// Raise it with any change to the file's layout, the graph, its operators or the quantisation. It changes every id.
constexpr std::string_view kRecipe = "int8 recipe 1\n";

/// The graph follows it, and then the word table. Its size keeps the graph's weights aligned.
struct Header {
  std::uint64_t checksum;  ///< Of every byte after it.
  std::uint64_t graph_size;
  std::array<char, 48> model_digest;
};
static_assert(sizeof(Header) == 64);

/// Reads the file rather than its mapping, which would make the whole word table count as this process's memory.
bool is_intact(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::uint64_t checksum = 0;
  if (!file.read(reinterpret_cast<char*>(&checksum), sizeof checksum)) return false;
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_64bits_reset(state.get());
  std::vector<char> block(256 * 1024);
  do {
    file.read(block.data(), std::ssize(block));
    XXH3_64bits_update(state.get(), block.data(), static_cast<std::size_t>(file.gcount()));
  } while (file);
  return XXH3_64bits_digest(state.get()) == checksum;
}

/// ONNX Runtime can save a graph only to a path.
Result<system::MappedFile> build_graph(const ModelConfig& config, const Safetensors& weights, const fs::path& draft) {
  auto graph = save_graph(config, weights, draft).and_then([&] { return system::MappedFile::open(draft); });
  std::error_code ignored;
  fs::remove(draft, ignored);
  return graph;
}

Result<void> build(const ModelSource& source, const ModelConfig& config, const fs::path& path) {
  const std::string digest = sha256(std::string(kRecipe) + VOUCH_TRY(content_digest(source)));
  const Safetensors weights = VOUCH_TRY(Safetensors::open(source.folder / kWeightsFile));
  const system::MappedFile graph = VOUCH_TRY(build_graph(config, weights, path.string() + ".graph"));

  const std::string table = "embeddings.word_embeddings.weight";
  const std::vector<std::size_t> shape{config.vocabulary, config.width};
  VOUCH_TRY(weights.read_rows(table, shape, 0, 1));  // Checks the shape before memory is set aside for it.
  std::string bytes(sizeof(Header), '\0');
  bytes.reserve(sizeof(Header) + graph.bytes().size() + config.vocabulary * word_entry_size(config.width));
  bytes += graph.bytes();
  for (std::size_t id = 0; id < config.vocabulary; ++id) {
    append_word(VOUCH_TRY(weights.read_rows(table, shape, id, 1)), bytes);
  }

  Header header{.graph_size = graph.bytes().size()};
  digest.copy(header.model_digest.data(), header.model_digest.size());
  std::memcpy(bytes.data(), &header, sizeof header);
  header.checksum = XXH3_64bits(bytes.data() + sizeof header.checksum, bytes.size() - sizeof header.checksum);
  std::memcpy(bytes.data(), &header, sizeof header);
  return system::write_file_atomically(path, bytes);
}

Result<void> build_once(const ModelSource& source, const ModelConfig& config, const fs::path& cache_folder,
                        const fs::path& path) {
  VOUCH_TRY(system::ensure_writable_folder(cache_folder));
  VOUCH_TRY(system::ensure_writable_folder(path.parent_path()));
  const system::FileLock lock = VOUCH_TRY(system::FileLock::acquire(path.string() + ".lock"));
  if (is_intact(path)) return {};
  if (std::error_code ignored; fs::exists(path, ignored)) log::warning(path.string() + " is damaged; making it again");
  return build(source, config, path);
}

}  // namespace

Result<PreparedModel> prepare_model(const ModelSource& source, const ModelConfig& config,
                                    const fs::path& cache_folder) {
  const std::string key = sha256(std::string(kRecipe) + Ort::GetVersionString() + VOUCH_TRY(change_stamp(source)));
  const fs::path path = cache_folder / "int8" / (source.name + "-" + key.substr(0, 16));
  if (!is_intact(path)) VOUCH_TRY(build_once(source, config, cache_folder, path));

  system::MappedFile file = VOUCH_TRY(system::MappedFile::open(path));
  Header header{};
  file.bytes().copy(reinterpret_cast<char*>(&header), sizeof header);
  const std::string_view body = file.bytes().substr(sizeof header);
  return PreparedModel{.file = std::move(file),
                       .id = source.name + "@" + std::string(header.model_digest.data(), 16),
                       .graph = body.substr(0, header.graph_size),
                       .word_table = body.substr(header.graph_size)};
}

}  // namespace vouch::models
