#include "knowledge/ingest/naming.hpp"
#include "service/api/audit.hpp"
#include "service/api/describe.hpp"
#include "service/api/operations/groups.hpp"

namespace vouch::api {
namespace {

constexpr std::size_t kEntriesAtOnce = 500;

Result<Json> entries_after(const Call& call, std::size_t after, std::size_t limit) {
  Json entries = Json::array();
  for (const library::AuditEntry& entry : VOUCH_TRY(library::read_audit(
           *VOUCH_TRY(call.parts.database()), static_cast<std::int64_t>(after), limit, call.input.text("subject")))) {
    entries.push_back(VOUCH_TRY(audit_json(entry)));
  }
  return entries;
}

Result<Json> list(const Call& call) {
  const Page page{.limit = call.input.integer("limit").value_or(Page().limit)};
  const Json entries = VOUCH_TRY(entries_after(call, call.input.integer("after").value_or(0), page.limit));
  return page_json("entries", entries, "number", page);
}

Result<Json> export_all(const Call& call) {
  for (std::size_t after = call.input.integer("after").value_or(0);;) {
    const Json entries = VOUCH_TRY(entries_after(call, after, kEntriesAtOnce));
    if (entries.empty()) return Json();
    for (const Json& entry : entries) VOUCH_TRY(call.on_result(entry));
    after = entries.back().at("number");
  }
}

}  // namespace

std::vector<Operation> audit_operations() {
  const Field after{.name = "after",
                    .flag = "--after",
                    .help = "Only the entries after this number",
                    .type = Type::kInteger,
                    .least = 0,
                    .most = 1UZ << 53};
  const Field subject{.name = "subject",
                      .flag = "--subject",
                      .help = "Only those about this document, key or folder",
                      .most = ingest::kLongestId};
  return {
      {.command = "audit",
       .summary = "Print every change to documents and rights, as JSON lines",
       .fields = {after, subject},
       .run = export_all,
       .describe = [](const Json& entry) { return dump_json(entry); }},
      {.method = "GET",
       .route = "/v1/audit",
       .summary = "List the changes to documents and rights, oldest first",
       .fields = {after, subject, limit_field()},
       .run = list},
  };
}

}  // namespace vouch::api
