#pragma once

#include <exception>
#include <string>

#include "base/core/result.hpp"

namespace vouch::store {

/// The Result of `body`, or Internal if it throws. For calling others' code while holding a transaction or a lease.
template <typename Body>
auto guarded(const Body& body) -> decltype(body()) {
  try {
    return body();
  } catch (const std::exception& thrown) {
    return fail(ErrorCode::kInternal, std::string("unexpected exception: ") + thrown.what());
  } catch (...) {
    return fail(ErrorCode::kInternal, "unexpected exception");
  }
}

}  // namespace vouch::store
