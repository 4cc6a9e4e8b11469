#include "service/api/document_json.hpp"

#include <format>
#include <ranges>

#include "knowledge/ingest/naming.hpp"
#include "knowledge/library/audit.hpp"
#include "knowledge/library/decisions.hpp"
#include "knowledge/library/validity.hpp"
#include "service/api/describe.hpp"

namespace vouch::api {
namespace {

Json in_force_json(const library::Period& period) {
  if (period.last < period.first) return nullptr;
  const auto bound = [](Date day) {
    return day == Date::min() || day == Date::max() ? Json() : Json(format_date(day));
  };
  return {{"from", bound(period.first)}, {"until", bound(period.last)}};
}

Json revisions_json(const library::Document& document, const std::vector<library::Revision>& revisions) {
  std::vector<library::Period> periods;
  periods.reserve(revisions.size());
  for (const library::Revision& revision : revisions) {
    periods.push_back(library::own_period(revision.starts_on, revision.valid_until, document.superseded_on));
  }
  Json list = Json::array();
  for (const auto& [revision, period] : std::views::zip(revisions, library::periods_in_force(periods))) {
    const library::KeptFile& file = revision.original;
    list.push_back(
        {{"revision", revision.number},
         {"title", revision.title},
         {"ingested_at", format_timestamp(revision.ingested_at)},
         {"in_force", in_force_json(period)},
         {"passages", revision.passages},
         {"original",
          file.hash.empty() ? Json() : Json{{"name", file.name}, {"size", file.size}, {"sha256", file.hash}}}});
  }
  return list;
}

std::string describe_period(const Json& period) {
  if (period.is_null()) return "never in force";
  const std::string from = text_at(period, "from");
  const std::string until = text_at(period, "until");
  if (from.empty() && until.empty()) return "in force";
  return "in force" + (from.empty() ? "" : " from " + from) + (until.empty() ? "" : " until " + until);
}

}  // namespace

Field document_id_field(std::string_view name, std::string_view flag, std::string_view help) {
  return {.name = name, .flag = flag, .help = help, .required = true, .most = ingest::kLongestId};
}

Result<std::string> document_id(const Call& call, std::string_view field) {
  return ingest::id_meant(*VOUCH_TRY(call.parts.database()), call.input.text(field), call.principal.rights());
}

Json document_json(const library::Document& document) {
  Json json = {{"id", document.id}, {"title", document.latest.title}};
  json.update(library::labels_json(document));
  json["passages"] = document.latest.passages;
  json["ingested_at"] = format_timestamp(document.latest.ingested_at);
  return json;
}

Result<Json> show_document(const Call& call, std::string_view id) {
  const access::Rights rights = call.principal.rights();
  Json json;
  VOUCH_TRY(VOUCH_TRY(call.parts.database())->read([&](store::Reader& reader) -> Result<void> {
    const library::Document document = VOUCH_TRY(library::open_document(reader, id, rights));
    json = document_json(document);
    if (call.principal.is_administrator()) json["origin"] = document.origin;
    json["superseded_by"] = VOUCH_TRY(library::confirmed_successors(reader, id, rights));
    json["revisions"] = revisions_json(document, VOUCH_TRY(library::revisions_of(reader, id)));
    const library::Proposal proposal = VOUCH_TRY(library::proposal_for(reader, document));
    add_proposal_json(proposal, json["proposals"] = Json::array());
    return {};
  }));
  return json;
}

void add_proposal_json(const library::Proposal& proposal, Json& list) {
  const auto add = [&](std::string_view kind, const Json& by, std::string_view reason) {
    list.push_back({{"document_id", proposal.document_id},
                    {"title", proposal.title},
                    {"kind", kind},
                    {"by", by},
                    {"reason", reason}});
  };
  if (proposal.draft) add("draft", nullptr, "its title, its file's name or its opening calls it a draft");
  if (proposal.successors.empty()) return;
  const library::Successor& next = proposal.successors.front();
  add("superseded", {{"document_id", next.id}, {"title", next.title}}, next.reason);
}

std::string describe_proposal(const Json& proposal) {
  const Json& by = proposal.at("by");
  return one_line(std::format("{}: {} ({})", text_at(proposal, "document_id"),
                              by.is_null() ? "a draft" : "superseded by " + text_at(by, "document_id"),
                              text_at(proposal, "reason"))) +
         "\n";
}

std::string describe_document_line(const Json& document) {
  std::string line = std::format("{}  {}  (revision {}", text_at(document, "id"),
                                 one_line(text_at(document, "title"), 80), text_at(document, "revision"));
  if (!document.at("scopes").empty()) line += ", scopes " + text_at(document, "scopes");
  for (const auto& [name, words] :
       {std::pair{"valid_from", "from"}, {"valid_until", "until"}, {"superseded_on", "superseded on"}}) {
    if (!document.at(name).is_null()) line += std::format(", {} {}", words, text_at(document, name));
  }
  return one_line(line + (document.at("draft") == true ? ", draft)" : ")")) + "\n";
}

std::string describe_document(const Json& shown) {
  std::string lines = describe_document_line(shown);
  for (const char* name : {"source", "source_description", "kind", "jurisdiction", "origin", "superseded_by"}) {
    if (shown.contains(name) && !shown.at(name).empty()) {
      lines += one_line(std::format("  {}: {}", name, text_at(shown, name))) + "\n";
    }
  }
  for (const Json& revision : shown.at("revisions")) {
    lines += std::format("Revision {}, ingested {}: {}, {}\n", text_at(revision, "revision"),
                         time_at(revision, "ingested_at"), describe_period(revision.at("in_force")),
                         counted(revision.at("passages").get<std::size_t>(), "passage"));
  }
  for (const Json& proposal : shown.at("proposals")) lines += "To confirm or reject: " + describe_proposal(proposal);
  return lines;
}

}  // namespace vouch::api
