#include "support/models.hpp"

#include "support/results.hpp"

namespace vouch {

const models::Encoders& real_encoders() {
  static system::Scheduler scheduler;
  static const models::Encoders encoders = must(models::load_encoders({}, scheduler));
  return encoders;
}

}  // namespace vouch
