#pragma once

#include <string_view>

#include "base/core/result.hpp"

namespace vouch::api {

/// How a kind of failure looks from outside.
struct ErrorKind {
  int status = 0;  ///< Of HTTP.
  std::string_view code;
};

constexpr ErrorKind kind_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::kInvalid:
      return {400, "invalid"};
    case ErrorCode::kUnauthenticated:
      return {401, "unauthenticated"};
    case ErrorCode::kForbidden:
      return {403, "forbidden"};
    case ErrorCode::kNotFound:
      return {404, "not_found"};
    case ErrorCode::kConflict:
      return {409, "conflict"};
    case ErrorCode::kTooLarge:
      return {413, "too_large"};
    case ErrorCode::kOverloaded:
      return {429, "overloaded"};
    case ErrorCode::kUnavailable:
      return {503, "unavailable"};
    case ErrorCode::kDeadline:
      return {504, "deadline"};
    case ErrorCode::kStorage:
      return {507, "storage"};
    case ErrorCode::kInternal:
      break;
  }
  return {500, "internal"};
}

}  // namespace vouch::api
