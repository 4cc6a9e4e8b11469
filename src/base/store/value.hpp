#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace vouch::store {

/// Bytes that are not text, for a BYTEA column.
struct Blob {
  std::string bytes;
  bool operator==(const Blob&) const = default;
};

/// A parameter or a cell. Truth values are the integers 0 and 1, and an empty optional is NULL.
/// Reading it as a type that it does not have is a fault of ours, and throws.
class Value {
 public:
  using Variant = std::variant<std::monostate, std::int64_t, double, std::string, Blob>;

  Value() = default;
  Value(std::nullopt_t /*null*/) {}
  Value(std::integral auto number) : held_(static_cast<std::int64_t>(number)) {}
  Value(double number) : held_(number) {}
  Value(std::string text) : held_(std::move(text)) {}
  Value(std::string_view text) : held_(std::string(text)) {}
  Value(const char* text) : held_(std::string(text)) {}
  Value(Blob blob) : held_(std::move(blob)) {}
  template <typename T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

  bool is_null() const { return std::holds_alternative<std::monostate>(held_); }
  std::int64_t integer() const { return std::get<std::int64_t>(held_); }
  double real() const { return std::get<double>(held_); }
  const std::string& text() const { return std::get<std::string>(held_); }
  const std::string& blob() const { return std::get<Blob>(held_).bytes; }
  const Variant& held() const { return held_; }

  bool operator==(const Value&) const = default;

 private:
  Variant held_;
};

using Row = std::vector<Value>;
using Rows = std::vector<Row>;

}  // namespace vouch::store
