#include "service/api/label_fields.hpp"

namespace vouch::api {

std::vector<Field> with_label_fields(std::vector<Field> before, const std::vector<Field>& after) {
  before.append_range(std::vector<Field>{
      {.name = "source", .flag = "--source", .help = "The collection that they belong to", .type = Type::kName},
      {.name = "scopes",
       .flag = "--scope",
       .help = "Only holders of such a scope may read them",
       .type = Type::kName,
       .repeated = true},
      {.name = "public",
       .flag = "--public",
       .help = "Clear their scopes, so that every user may read them",
       .type = Type::kFlag},
      {.name = "jurisdiction", .flag = "--jurisdiction", .help = "Where they apply", .type = Type::kName},
      {.name = "kind", .flag = "--kind", .help = "What they are, such as policy_clause", .type = Type::kName},
      {.name = "valid_from", .flag = "--valid-from", .help = "Their first day in force", .type = Type::kDate},
      {.name = "valid_until", .flag = "--valid-until", .help = "Their last day in force", .type = Type::kDate}});
  before.append_range(after);
  return before;
}

Result<library::Labels> labels_from(const Input& input) {
  library::Labels labels{.source = input.maybe_text("source"),
                         .kind = input.maybe_text("kind"),
                         .jurisdiction = input.maybe_text("jurisdiction"),
                         .valid_from = input.date("valid_from"),
                         .valid_until = input.date("valid_until")};
  if (input.has("scopes") && input.flag("public")) {
    return fail(ErrorCode::kInvalid, "give scopes or make it public, not both");
  }
  if (input.has("scopes") && input.list("scopes").empty()) {
    return fail(ErrorCode::kInvalid, R"("scopes" is empty; to open a document to everybody, send "public": true)");
  }
  if (input.has("scopes") || input.flag("public")) labels.scopes = input.list("scopes");
  return labels;
}

}  // namespace vouch::api
