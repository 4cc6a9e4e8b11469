#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/result.hpp"
#include "base/system/mapped_file.hpp"

namespace vouch::models {

/// The weights of a BERT or XLM-R model. Names are given without the "bert." or "roberta." that some files put first.
class Safetensors {
 public:
  /// Invalid: not a safetensors file, or one that is cut short.
  static Result<Safetensors> open(const std::filesystem::path& path);

  bool has(const std::string& name) const { return tensors_.contains(name); }

  /// A whole tensor, row by row. Invalid: it is absent, of another shape, not F32, F16 or BF16, or not finite.
  Result<std::vector<float>> read(const std::string& name, const std::vector<std::size_t>& shape) const;

  /// The same, but only `count` rows from `first`, which must lie within `shape`.
  Result<std::vector<float>> read_rows(const std::string& name, const std::vector<std::size_t>& shape,
                                       std::size_t first, std::size_t count) const;

 private:
  struct Tensor {
    std::string type;
    std::vector<std::size_t> shape;
    std::string_view bytes;
  };

  Safetensors(std::filesystem::path path, system::MappedFile file) : path_(std::move(path)), file_(std::move(file)) {}
  std::unexpected<Error> invalid(const std::string& fault) const;

  std::filesystem::path path_;
  system::MappedFile file_;
  std::map<std::string, Tensor> tensors_;
};

}  // namespace vouch::models
