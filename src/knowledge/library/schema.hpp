#pragma once

#include <string_view>

#include "base/store/migrations.hpp"

namespace vouch::library {

/// Documents with their revisions, passages and files, what is known of their versions, and the logs.
store::Schema schema();

/// The values of `revisions.removed` besides 0.
constexpr int kRemoved = 1;
constexpr int kPurged = 2;

/// In SQL, the day from which document `d` is confirmed to be superseded, or NULL.
constexpr std::string_view kSupersededOn =
    "(SELECT MIN(s.starts_on) FROM successors s WHERE s.document_id = d.id AND s.confirmed = 1)";

/// In SQL, whether document `d` shares a name with another version. Few do, and only those can have a proposal.
constexpr std::string_view kHasRelatives =
    "EXISTS (SELECT 1 FROM clues own WHERE own.document_id = d.id AND "
    "(SELECT MIN(variant) FROM clues WHERE key = own.key) <> (SELECT MAX(variant) FROM clues WHERE key = own.key))";

}  // namespace vouch::library
