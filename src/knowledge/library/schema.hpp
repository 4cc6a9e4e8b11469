#pragma once

#include "base/store/migrations.hpp"

namespace vouch::library {

/// Documents, their revisions and passages, and the logs.
store::Schema schema();

}  // namespace vouch::library
