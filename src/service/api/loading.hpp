#pragma once

#include "service/api/operation.hpp"

namespace vouch::api {

enum class Await : std::uint8_t { kKeywords, kVectors };

/// Ingests, and returns once the documents can be found in the way awaited.
Result<ingest::Report> load_documents(Parts& parts, const ingest::Request& request, Await await,
                                      const OnProgress& on_progress);

}  // namespace vouch::api
