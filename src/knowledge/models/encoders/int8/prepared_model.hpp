#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/core/result.hpp"
#include "base/system/mapped_file.hpp"
#include "knowledge/models/encoders/model_config.hpp"
#include "knowledge/models/encoders/model_source.hpp"

namespace vouch::models {

/// A model's int8 form: one file in the cache, mapped.
struct PreparedModel {
  system::MappedFile file;
  std::string id;  ///< The model's name, and a digest of its files and of how they are quantised.
  std::string_view graph;
  std::string_view word_table;
};

/// Finds the model's int8 form in `cache_folder`, or makes it if it is absent or damaged. Of several threads or
/// processes that need it at once, one makes it and the others wait. Only making it needs the folder to be writable.
Result<PreparedModel> prepare_model(const ModelSource& source, const ModelConfig& config,
                                    const std::filesystem::path& cache_folder);

}  // namespace vouch::models
