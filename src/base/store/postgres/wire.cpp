#include "base/store/postgres/wire.hpp"

#include <endian.h>

#include <bit>
#include <cmath>

namespace vouch::store::postgres {
namespace {

// From the catalogue pg_type, in which these never change.
constexpr TypeId kBool = 16, kBytea = 17, kName = 19, kInt8 = 20, kInt2 = 21, kInt4 = 23, kText = 25, kFloat8 = 701,
                 kVarchar = 1043, kNumeric = 1700;

/// A signed big-endian number of one to eight bytes.
std::int64_t integer(std::string_view bytes) {
  std::uint64_t bits = (bytes.front() & 0x80) != 0 ? ~std::uint64_t{0} : 0;
  for (const char byte : bytes) bits = bits << 8 | static_cast<unsigned char>(byte);
  return static_cast<std::int64_t>(bits);
}

/// SUM and AVG of integers are NUMERIC: 16-bit fields for the count of digits, the weight of the first, the sign and
/// the decimal places, and then digits in base 10,000. A sum has no decimal places.
Value numeric(std::string_view bytes) {
  const auto field = [&](std::int64_t place) { return integer(bytes.substr(static_cast<std::size_t>(place) * 2, 2)); };
  long double number = 0;  // Wide enough to hold any BIGINT exactly.
  for (std::int64_t digit = 0; digit < field(0); ++digit) {
    number += static_cast<long double>(field(4 + digit)) * std::pow(10000.0L, field(1) - digit);
  }
  if (field(2) != 0) number = -number;
  if (field(3) == 0 && std::abs(number) < 0x1p63L) return static_cast<std::int64_t>(number);
  return static_cast<double>(number);
}

}  // namespace

Parameters::Parameters(const Row& row) {
  numbers_.reserve(row.size());  // So that pointers into it stay valid.
  for (const Value& value : row) {
    if (const auto* whole = std::get_if<std::int64_t>(&value.held())) {
      add_number(kInt8, static_cast<std::uint64_t>(*whole));
    } else if (const auto* real = std::get_if<double>(&value.held())) {
      add_number(kFloat8, std::bit_cast<std::uint64_t>(*real));
    } else if (const auto* text = std::get_if<std::string>(&value.held())) {
      add(kText, *text);
    } else if (!value.is_null()) {
      add(kBytea, value.blob());
    }
  }
}

void Parameters::add(TypeId type, std::string_view bytes) {
  types.push_back(type);
  values.push_back(bytes.data());
  lengths.push_back(static_cast<int>(bytes.size()));
  formats.push_back(1);
}

void Parameters::add_number(TypeId type, std::uint64_t bits) {
  add(type, {reinterpret_cast<const char*>(&numbers_.emplace_back(htobe64(bits))), sizeof bits});
}

Result<Value> decode(TypeId type, std::string_view bytes) {
  switch (type) {
    case kBool:
    case kInt2:
    case kInt4:
    case kInt8:
      return integer(bytes);
    case kFloat8:
      return std::bit_cast<double>(integer(bytes));
    case kNumeric:
      return numeric(bytes);
    case kText:
    case kName:
    case kVarchar:
      return bytes;
    case kBytea:
      return Blob{std::string(bytes)};
    default:
      return fail(ErrorCode::kInternal,
                  "a result has PostgreSQL's type " + std::to_string(type) + "; cast it to one that the port has");
  }
}

}  // namespace vouch::store::postgres
