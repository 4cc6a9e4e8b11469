#include "knowledge/models/encoders/int8/safetensors.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "base/core/json.hpp"

namespace vouch::models {
namespace {

template <typename Stored>
Stored load(const char* bytes) {
  Stored value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

float from_f16(const char* bytes) { return static_cast<float>(load<_Float16>(bytes)); }
float from_bf16(const char* bytes) { return std::bit_cast<float>(std::uint32_t{load<std::uint16_t>(bytes)} << 16); }

std::string without_family(const std::string& name) {
  return name.starts_with("bert.") || name.starts_with("roberta.") ? name.substr(name.find('.') + 1) : name;
}

}  // namespace

Result<Safetensors> Safetensors::open(const std::filesystem::path& path) {
  system::MappedFile file = VOUCH_TRY(system::MappedFile::open(path));
  std::string_view rest = file.bytes();
  Safetensors weights(path, std::move(file));
  const auto damaged = weights.invalid("it is cut short, or is not a safetensors file");

  // The header's length, the header in JSON, then the tensors' bytes.
  if (rest.size() < sizeof(std::uint64_t)) return damaged;
  const auto header_size = load<std::uint64_t>(&rest.front());
  rest.remove_prefix(sizeof header_size);
  if (header_size > rest.size()) return damaged;
  const Result<Json> header = parse_json(rest.substr(0, header_size));
  if (!header) return damaged;
  rest.remove_prefix(header_size);

  try {
    for (const auto& [name, entry] : header->items()) {
      if (name == "__metadata__") continue;
      const auto [begin, end] = entry.at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
      if (begin > end || end > rest.size()) return damaged;
      weights.tensors_[without_family(name)] = {.type = entry.at("dtype").get<std::string>(),
                                                .shape = entry.at("shape").get<std::vector<std::size_t>>(),
                                                .bytes = rest.substr(begin, end - begin)};
    }
  } catch (const Json::exception&) {
    return damaged;
  }
  return weights;
}

Result<std::vector<float>> Safetensors::read(const std::string& name, const std::vector<std::size_t>& shape) const {
  return read_rows(name, shape, 0, shape.front());
}

Result<std::vector<float>> Safetensors::read_rows(const std::string& name, const std::vector<std::size_t>& shape,
                                                  std::size_t first, std::size_t count) const {
  if (!has(name)) return invalid("it has no tensor " + name);
  const Tensor& tensor = tensors_.at(name);
  if (tensor.type != "F32" && tensor.type != "F16" && tensor.type != "BF16") {
    return invalid(name + " is not stored as F32, F16 or BF16");
  }
  const std::size_t stride = tensor.type == "F32" ? 4 : 2;
  const std::size_t width = shape.size() > 1 ? shape[1] : 1;
  if (tensor.shape != shape || tensor.bytes.size() != shape.front() * width * stride) {
    return invalid(name + " has not the shape that config.json implies");
  }

  std::vector<float> values(count * width);
  const char* bytes = tensor.bytes.data() + first * width * stride;
  if (tensor.type == "F32") {
    std::memcpy(values.data(), bytes, values.size() * stride);
  } else {
    const auto widen = tensor.type == "F16" ? from_f16 : from_bf16;
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = widen(bytes + i * stride);
  }
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    return invalid(name + " holds a value that is not a finite number");
  }
  return values;
}

std::unexpected<Error> Safetensors::invalid(const std::string& fault) const {
  return fail(ErrorCode::kInvalid, "cannot use " + path_.string() + ": " + fault);
}

}  // namespace vouch::models
