#pragma once

#include "knowledge/models/encoders/catalog.hpp"

namespace vouch {

/// The default models, loaded once for the test program from the user's cache. Ends the test if they are not pulled.
const models::Encoders& real_encoders();

}  // namespace vouch
