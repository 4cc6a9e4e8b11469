#include "knowledge/ingest/naming.hpp"
#include "service/api/document_json.hpp"
#include "service/api/label_fields.hpp"
#include "service/api/operations/groups.hpp"

namespace vouch::api {
namespace {

Result<Json> upload_json(Parts& parts, std::string_view id) {
  const ingest::Upload upload = VOUCH_TRY(ingest::find_upload(*VOUCH_TRY(parts.database()), id));
  const std::size_t pending = VOUCH_TRY(VOUCH_TRY(parts.ingester())->vectors_pending(upload.changes));
  const std::string status = upload.status != "loaded" ? upload.status : pending > 0 ? "embedding" : "done";
  Json json = {
      {"id", upload.id}, {"document_id", upload.document_id}, {"status", status}, {"vectors_pending", pending}};
  json.update(VOUCH_TRY(parse_json(upload.report)));
  return json;
}

Result<Json> accept(const Call& call) {
  if (!call.input.has("name") && call.file->name.empty()) {
    return fail(ErrorCode::kInvalid, "give the file's name, as in ?name=cards.pdf; its extension says how to read it");
  }
  ingest::NewUpload upload{.id = call.new_id,
                           .name = call.input.maybe_text("name").value_or(call.file->name),
                           .bytes = std::move(call.file->bytes),
                           .actor = call.principal.user};
  upload.labels = VOUCH_TRY(labels_from(call.input));
  if (call.input.has("id")) upload.document_id = VOUCH_TRY(document_id(call));
  VOUCH_TRY(ingest::accept_upload(*VOUCH_TRY(call.parts.database()), std::move(upload)));
  return upload_json(call.parts, call.new_id);
}

Result<Json> show(const Call& call) { return upload_json(call.parts, call.input.text("id")); }

}  // namespace

std::vector<Operation> upload_operations() {
  return {
      {.method = "POST",
       .route = "/v1/documents",
       .summary = "Upload a file, to be loaded in the background",
       .fields =
           with_label_fields({{.name = "name", .help = "The file's name", .most = ingest::kLongestId},
                              {.name = "id", .help = "The document to add or replace", .most = ingest::kLongestId}}),
       .creates = "upload",
       .uploads_to = "/v1/uploads/",
       .run = accept},
      {.method = "GET",
       .route = "/v1/uploads/{id}",
       .summary = "Show how far an upload has come",
       .fields = {id_field("The upload's id")},
       .run = show},
  };
}

}  // namespace vouch::api
