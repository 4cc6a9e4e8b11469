#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <utility>

namespace vouch {

/// What a caller can act on. Everything else about a failure is in its message.
enum class ErrorCode : std::uint8_t {
  kInvalid,          ///< The input is wrong; repeating it cannot help.
  kTooLarge,         ///< The input is past a stated limit.
  kUnauthenticated,  ///< No credential, or one that is not known.
  kForbidden,        ///< The principal may not use this operation at all.
  kNotFound,         ///< Absent, or hidden from this principal: the two look the same.
  kConflict,         ///< Somebody else got there first.
  kOverloaded,       ///< Refused at once because the queue is full.
  kDeadline,         ///< Time ran out.
  kUnavailable,      ///< A dependency failed; the same call may work later.
  kStorage,          ///< The disk is full or read-only, or a file cannot be written.
  kInternal,         ///< A fault of ours.
};

struct Error {
  ErrorCode code;
  std::string message;  ///< Names the culprit and the way out.
};

template <typename T>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> fail(ErrorCode code, std::string message) {
  return std::unexpected(Error{.code = code, .message = std::move(message)});
}

/// The same failure, with "`culprit`: " before its message.
inline std::unexpected<Error> fail_in(std::string_view culprit, const Error& error) {
  return fail(error.code, std::string(culprit) + ": " + error.message);
}

}  // namespace vouch

/// The value of a Result, or returns its error from the calling function. Do not use it inside a braced
/// initialiser: GCC does not destroy the members built so far when it returns from there.
#define VOUCH_TRY(...)                                                        \
  ({                                                                          \
    auto vouch_tried = (__VA_ARGS__);                                         \
    if (!vouch_tried) return std::unexpected(std::move(vouch_tried).error()); \
    *std::move(vouch_tried);                                                  \
  })
