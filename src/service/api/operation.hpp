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

struct SentFile {
  std::string name;  ///< As a form gives it, if it does.
  std::string bytes;
};

struct Download {
  using OnPart = std::function<Result<void>(std::string_view)>;

  std::string name;
  std::function<Result<void>(const OnPart&)> read;
};

struct Call {
  Parts& parts;
  access::Principal principal;
  Input input;
  Deadline deadline;
  std::string new_id;   ///< For what the operation creates; the same each time that a request is repeated.
  bool repeat = false;  ///< The request came before, with the same Idempotency-Key, and may have taken effect.
  OnProgress on_progress = [](std::string_view /*line*/) {};
  /// On the command line, prints one of many results. Such an operation's own result is null.
  std::function<Result<void>(const Json&)> on_result;
  SentFile* file = nullptr;  ///< For an upload, which may take its bytes.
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
  std::string_view route;    ///< "{id...}" may hold slashes.
  std::string_view summary;
  Permission permission = Permission::kAdministrator;
  std::vector<Field> fields;
  bool searches = false;     ///< It needs the models, and counts against a server's limit of concurrent work.
  std::string_view creates;  ///< The prefix of Call::new_id.
  /// If set, the body is a file, and the reply is 202 with this and Call::new_id as its Location.
  std::string_view uploads_to;
  Streams streams = Streams::kNever;
  /// A result with a "failed" list that is not empty is a failure in part.
  Result<Json> (*run)(const Call&) = nullptr;
  /// In place of `run`, for a route that gives a file.
  Result<Download> (*download)(const Call&) = nullptr;
  /// The result for a person, in whole lines.
  std::string (*describe)(const Json&) = nullptr;

  /// Forbidden: their role does not allow it.
  Result<void> permits(const access::Principal& principal) const;
};

std::span<const Operation> operations();

}  // namespace vouch::api
