#include <format>

#include "base/observe/log.hpp"
#include "knowledge/library/decisions.hpp"
#include "knowledge/library/removal.hpp"
#include "service/api/describe.hpp"
#include "service/api/document_json.hpp"
#include "service/api/label_fields.hpp"
#include "service/api/operations/groups.hpp"
#include "service/upkeep/purge.hpp"

namespace vouch::api {
namespace {

Result<Json> set(const Call& call) {
  library::Labels labels = VOUCH_TRY(labels_from(call.input));
  for (const std::string& name : call.input.list("clear")) {
    if (call.input.has(name)) return fail(ErrorCode::kInvalid, std::format("set {} or clear it, not both", name));
    if (name == "kind") labels.kind = "";
    if (name == "jurisdiction") labels.jurisdiction = "";
    if (name == "valid_from") labels.valid_from = Date::min();
    if (name == "valid_until") labels.valid_until = Date::max();
  }
  if (labels == library::Labels()) return fail(ErrorCode::kInvalid, "give a label, a scope or a date to change");
  const std::string id = VOUCH_TRY(document_id(call));
  VOUCH_TRY(
      library::set_labels(*VOUCH_TRY(call.parts.database()), id, labels, call.parts.today(), call.principal.user));
  return show_document(call, id);
}

Result<Json> supersede(const Call& call) {
  const std::string older = VOUCH_TRY(document_id(call));
  const std::string newer = VOUCH_TRY(document_id(call, "by"));
  const auto change = call.input.flag("undo") ? library::undo_supersession : library::supersede;
  VOUCH_TRY(change(*VOUCH_TRY(call.parts.database()), older, newer, {call.principal.user, call.parts.today()}));
  return show_document(call, older);
}

Result<Json> remove(const Call& call) {
  store::Database& database = *VOUCH_TRY(call.parts.database());
  const std::string id = VOUCH_TRY(document_id(call));
  const bool purge = call.input.flag("purge");
  if (purge) {
    const auto uploader = [&] { return call.parts.uploader(); };
    VOUCH_TRY(upkeep::purge({database, call.parts.index_folder(), uploader}, id, call.principal.user));
    // So that no question has to. Without the models there is no index to build, and nothing is lost.
    const auto rebuilt = call.parts.index().and_then([](index::Index* index) { return index->catch_up(); });
    if (!rebuilt) log::info("the index is left to the next search: " + rebuilt.error().message);
  } else {
    VOUCH_TRY(library::remove_document(database, id, call.principal.user));
  }
  return Json{{"id", id}, {"removed", true}, {"purged", purge}};
}

std::string describe_removal(const Json& removal) {
  return std::format("{} {}.\n", removal.at("purged") == true ? "Purged" : "Removed", one_line(text_at(removal, "id")));
}

}  // namespace

std::vector<Operation> document_change_operations() {
  return {
      {.command = "documents set",
       .method = "PATCH",
       .route = "/v1/documents/{id...}",
       .summary = "Change a document's scopes, dates or labels",
       .fields = with_label_fields({document_id_field()},
                                   {{.name = "clear",
                                     .flag = "--clear",
                                     .help = "Take away kind, jurisdiction, valid_from or valid_until",
                                     .type = Type::kChoice,
                                     .repeated = true,
                                     .choices = {"kind", "jurisdiction", "valid_from", "valid_until"}}}),
       .run = set,
       .describe = describe_document},
      {.command = "documents supersede",
       .method = "POST",
       .route = "/v1/documents/{id...}/supersede",
       .summary = "End a document on the day that another starts",
       .fields = {document_id_field("id", "ID", "The old document"),
                  document_id_field("by", "--by", "The document that replaces it"),
                  {.name = "undo", .flag = "--undo", .help = "Take that back", .type = Type::kFlag}},
       .run = supersede,
       .describe = describe_document},
      {.command = "documents remove",
       .method = "DELETE",
       .route = "/v1/documents/{id...}",
       .summary = "Take a document out of the library, with all its revisions",
       .fields =
           {document_id_field(),
            {.name = "purge", .flag = "--purge", .help = "Also erase its text from the disk", .type = Type::kFlag}},
       .run = remove,
       .describe = describe_removal},
  };
}

}  // namespace vouch::api
