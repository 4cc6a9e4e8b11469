#include <format>

#include "knowledge/ingest/naming.hpp"
#include "knowledge/library/decisions.hpp"
#include "service/api/describe.hpp"
#include "service/api/document_json.hpp"
#include "service/api/operations/groups.hpp"

namespace vouch::api {
namespace {

Json proposals_json(const std::vector<library::Proposal>& proposals) {
  Json list = Json::array();
  for (const library::Proposal& proposal : proposals) add_proposal_json(proposal, list);
  return list;
}

Result<Json> list(const Call& call) {
  const Page page = page_of(call.input);
  const auto found =
      VOUCH_TRY(library::list_proposals(*VOUCH_TRY(call.parts.database()), page, call.principal.rights()));
  return Json{{"proposals", proposals_json(found)},
              {"next", found.size() == page.limit ? Json(found.back().document_id) : Json()}};
}

template <bool kConfirms>
Result<Json> decide(const Call& call) {
  store::Database& database = *VOUCH_TRY(call.parts.database());
  const std::string kind = call.input.text("kind");
  library::Decision decision{.confirms = kConfirms, .drafts = kind != "superseded", .versions = kind != "draft"};
  for (const std::string& id : call.input.list("documents")) {
    decision.documents.push_back(VOUCH_TRY(ingest::id_meant(database, id, call.principal.rights())));
  }
  if (decision.documents.empty() != call.input.flag("all")) {
    return fail(ErrorCode::kInvalid, "either name the documents or ask for all");
  }
  const auto settled = VOUCH_TRY(library::decide(database, decision, {call.principal.user, call.parts.today()}));
  return Json{{kConfirms ? "confirmed" : "rejected", proposals_json(settled)}};
}

std::string describe_list(const Json& page) {
  std::string lines = page.at("proposals").empty() ? "No proposals.\n" : "";
  for (const Json& proposal : page.at("proposals")) lines += describe_proposal(proposal);
  return lines + describe_next_page(page);
}

std::string describe_decision(const Json& decided) {
  std::string lines;
  for (const Json& proposal : decided.front()) lines += describe_proposal(proposal);
  return lines + std::format("{} {}.\n", counted(decided.front().size(), "proposal"), decided.begin().key());
}

}  // namespace

std::vector<Operation> proposal_operations() {
  const std::vector<Field> which{
      {.name = "documents",
       .flag = "ID",
       .help = "The drafts or the old versions",
       .repeated = true,
       .most = ingest::kLongestId},
      {.name = "all", .flag = "--all", .help = "Every document that has a proposal", .type = Type::kFlag},
      {.name = "kind",
       .flag = "--kind",
       .help = "Only proposals of this kind: draft or superseded",
       .type = Type::kChoice,
       .choices = {"draft", "superseded"}}};
  return {
      {.command = "proposals list",
       .method = "GET",
       .route = "/v1/proposals",
       .summary = "List the documents that look like drafts or old versions",
       .permission = Permission::kSignedIn,
       .fields = {limit_field(), after_field()},
       .run = list,
       .describe = describe_list},
      {.command = "proposals confirm",
       .method = "POST",
       .route = "/v1/proposals/confirm",
       .summary = "Confirm that documents are drafts or superseded",
       .fields = which,
       .run = decide<true>,
       .describe = describe_decision},
      {.command = "proposals reject",
       .method = "POST",
       .route = "/v1/proposals/reject",
       .summary = "Say that documents are not drafts, or not superseded",
       .fields = which,
       .run = decide<false>,
       .describe = describe_decision},
  };
}

}  // namespace vouch::api
