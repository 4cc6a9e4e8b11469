#include "base/core/ids.hpp"

#include <sys/random.h>

#include <cstdlib>

#include "base/core/clock.hpp"

namespace vouch {
namespace {

constexpr std::string_view kAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

}  // namespace

std::string random_token(std::size_t length) {
  std::string token(length, '\0');
  // Cannot fail for up to 256 bytes, and going on without randomness would hand out guessable keys.
  if (getrandom(token.data(), length, 0) != static_cast<ssize_t>(length)) std::abort();
  for (char& letter : token) letter = kAlphabet[static_cast<unsigned char>(letter) % kAlphabet.size()];
  return token;
}

std::string new_id(std::string_view prefix) {
  const auto now = static_cast<std::uint64_t>(system_clock().now().time_since_epoch().count());
  std::string id = std::string(prefix) + "_";
  for (int shift = 45; shift >= 0; shift -= 5) id += kAlphabet[(now >> shift) % kAlphabet.size()];
  return id + random_token(16);
}

}  // namespace vouch
