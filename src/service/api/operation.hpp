#pragma once

#include <functional>
#include <span>

#include "base/core/deadline.hpp"
#include "knowledge/access/principal.hpp"
#include "service/api/input.hpp"
#include "service/api/parts.hpp"

namespace vouch::api {

/// Told how far a long operation has come, often, in a line that replaces the last.
using OnProgress = std::function<void(std::string_view)>;

struct Call {
  Parts& parts;
  access::Principal principal;
  Input input;
  Deadline deadline;
  std::string new_id;   ///< For what the operation creates; the same each time that a request is repeated.
  bool repeat = false;  ///< The request came before, with the same Idempotency-Key, and may have taken effect.
  OnProgress on_progress = [](std::string_view /*line*/) {};
};

enum class Permission : std::uint8_t { kSignedIn, kExpert, kAdministrator };

enum class Streams : std::uint8_t {
  kNever,
  kNewRun,    ///< Follows the run that it creates, if its "stream" field is true.
  kNamedRun,  ///< Over HTTP, always follows the run in its "id" field.
};

/// One thing that a user can do, by any transport.
struct Operation {
  std::string_view command;  ///< "tickets resolve"; empty where the command line has none.
  std::string_view method;   ///< With `route`: "POST", "/v1/tickets/{id}/resolve". Empty where HTTP has none.
  std::string_view route;
  std::string_view summary;
  Permission permission = Permission::kAdministrator;
  std::vector<Field> fields;
  bool searches = false;     ///< It needs the models, and counts against a server's limit of concurrent work.
  std::string_view creates;  ///< The prefix of Call::new_id.
  Streams streams = Streams::kNever;
  /// A result with a "failed" list that is not empty is a failure in part.
  Result<Json> (*run)(const Call&) = nullptr;
  /// The result for a person, in whole lines.
  std::string (*describe)(const Json&) = nullptr;

  /// Forbidden: their role does not allow it.
  Result<void> permits(const access::Principal& principal) const;
};

std::span<const Operation> operations();

}  // namespace vouch::api
