#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace vouch {

/// `prefix`, "_" and a ULID, such as "run_01J9Z…". Ids sort by the millisecond in which they were made.
std::string new_id(std::string_view prefix);

/// Letters and digits from the system's secure generator, five bits each.
std::string random_token(std::size_t length);

}  // namespace vouch
