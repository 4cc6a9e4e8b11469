#pragma once

#include <cstdint>
#include <cstring>
#include <ranges>
#include <span>
#include <string>
#include <string_view>

/// A segment's payload is a row of arrays, each after its length and padded to eight bytes, so it is used where it is
/// mapped. Its checksum is checked before it is read, so reading trusts it.
namespace vouch::index {

constexpr std::size_t padded(std::size_t bytes) { return (bytes + 7) / 8 * 8; }

void pack(std::string& payload, const std::ranges::contiguous_range auto& items) {
  const std::uint64_t count = std::ranges::size(items);
  const auto bytes = std::as_bytes(std::span(items));
  payload.append(reinterpret_cast<const char*>(&count), sizeof count);
  payload.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  payload.resize(padded(payload.size()));
}

/// The next array; `payload` is moved past it.
template <typename T>
std::span<const T> unpack(std::string_view& payload) {
  std::uint64_t count = 0;
  std::memcpy(&count, payload.data(), sizeof count);
  const std::span items(reinterpret_cast<const T*>(payload.data() + sizeof count), count);
  payload.remove_prefix(sizeof count + padded(items.size_bytes()));
  return items;
}

}  // namespace vouch::index
