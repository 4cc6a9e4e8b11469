#include <nlohmann/json.hpp>

#include "base/core/ids.hpp"
#include "service/api/describe.hpp"
#include "service/api/operation.hpp"
#include "service/api/principal_fields.hpp"
#include "service/app/app.hpp"
#include "service/cli/command.hpp"

namespace vouch::cli {
namespace {

/// An administrator's operations have no --user, and are free to use --scope and the rest for themselves.
bool takes_user(const api::Operation& operation) { return operation.permission != api::Permission::kAdministrator; }

Result<access::Principal> acting_principal(const api::Operation& operation, const api::Input& input) {
  if (!takes_user(operation)) return access::administrator();
  if (input.has("user")) return api::principal_from(input);
  if (input.has("role") || input.has("scopes") || input.has("jurisdiction")) {
    return fail(ErrorCode::kInvalid,
                "--role, --scope and --jurisdiction need --user; without it the command runs as the "
                "administrator, who may read everything");
  }
  return access::administrator();
}

Result<Exit> perform(const api::Operation& operation, const Invocation& invocation) {
  Terminal& terminal = invocation.terminal;
  const auto principal = acting_principal(operation, invocation.input);
  if (!principal) return terminal.refuse(principal.error());
  VOUCH_TRY(operation.permits(*principal));

  app::App app(invocation.settings);
  if (operation.searches) VOUCH_TRY(app.prepare_for_questions());
  bool partly_failed = false;
  const auto print = [&](const Json& result) -> Result<void> {
    VOUCH_TRY(terminal.result(result, operation.describe));
    const Json failed = result.value("failed", Json());
    for (const Json& file : failed) {
      terminal.complain(api::one_line(api::text_at(file, "path") + ": " + api::text_at(file, "message")));
    }
    partly_failed = !failed.empty();
    return {};
  };
  const api::Call call{.parts = app,
                       .principal = *principal,
                       .input = invocation.input,
                       .deadline = Deadline::after(invocation.settings.request_deadline),
                       .new_id = operation.creates.empty() ? "" : new_id(operation.creates),
                       .on_progress = [&](std::string_view line) { terminal.progress(line); },
                       .on_result = print};
  const Json result = VOUCH_TRY(operation.run(call));
  if (result.is_null()) return Exit::kDone;
  VOUCH_TRY(print(result));
  return partly_failed ? Exit::kFailed : Exit::kDone;
}

}  // namespace

std::vector<Command> operation_commands() {
  std::vector<Command> commands;
  for (const api::Operation& operation : api::operations()) {
    if (operation.command.empty()) continue;
    commands.push_back({.name = operation.command,
                        .summary = operation.summary,
                        .fields = operation.fields,
                        .run = [&operation](const Invocation& invocation) { return perform(operation, invocation); }});
    if (takes_user(operation)) {
      commands.back().fields.append_range(api::principal_fields("Act as this user, not as the administrator", false));
    }
  }
  return commands;
}

}  // namespace vouch::cli
