#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/core/result.hpp"
#include "base/store/value.hpp"

/// Values in PostgreSQL's binary format.
namespace vouch::store::postgres {

using TypeId = unsigned int;

/// A row's parameters as libpq's parallel arrays, without its nulls. It points into the row.
class Parameters {
 public:
  explicit Parameters(const Row& row);
  Parameters(const Parameters&) = delete;
  Parameters& operator=(const Parameters&) = delete;

  std::vector<TypeId> types;
  std::vector<const char*> values;
  std::vector<int> lengths;
  std::vector<int> formats;

 private:
  void add(TypeId type, std::string_view bytes);
  void add_number(TypeId type, std::uint64_t bits);

  std::vector<std::uint64_t> numbers_;
};

/// A cell, as the type that SQLite gives for the same expression.
Result<Value> decode(TypeId type, std::string_view bytes);

}  // namespace vouch::store::postgres
