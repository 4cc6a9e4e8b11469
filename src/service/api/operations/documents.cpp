#include <format>

#include "base/system/files.hpp"
#include "knowledge/formats/extract.hpp"
#include "service/api/describe.hpp"
#include "service/api/loading.hpp"
#include "service/api/operations/groups.hpp"

namespace vouch::api {
namespace {

Json problems_json(const std::vector<ingest::FileProblem>& problems) {
  Json list = Json::array();
  for (const auto& [path, message] : problems) list.push_back({{"path", path.string()}, {"message", message}});
  return list;
}

Result<library::Labels> labels_from(const Input& input) {
  library::Labels labels{.source = input.maybe_text("source"),
                         .kind = input.maybe_text("kind"),
                         .jurisdiction = input.maybe_text("jurisdiction"),
                         .valid_from = input.date("valid_from"),
                         .valid_until = input.date("valid_until")};
  if (input.has("scopes") && input.flag("public"))
    return fail(ErrorCode::kInvalid, "give --scope or --public, not both");
  if (input.has("scopes") || input.flag("public")) labels.scopes = input.list("scopes");
  return labels;
}

Result<Json> ingest_files(const Call& call) {
  ingest::Request request{.id = call.input.maybe_text("id"), .today = call.parts.today()};
  request.paths.append_range(call.input.list("paths"));
  request.labels = VOUCH_TRY(labels_from(call.input));
  const Await await = call.input.flag("no_wait") ? Await::kKeywords : Await::kVectors;
  const ingest::Report report = VOUCH_TRY(load_documents(call.parts, request, await, call.on_progress));
  return Json{{"added", report.added},
              {"revised", report.revised},
              {"relabelled", report.relabelled},
              {"unchanged", report.unchanged},
              {"passages", report.passages},
              {"failed", problems_json(report.failed)},
              {"skipped", problems_json(report.skipped)}};
}

Result<Json> extract_file(const Call& call) {
  const std::filesystem::path path = call.input.text("file");
  const auto extraction = formats::extract(path, VOUCH_TRY(system::read_file(path, formats::kMaxFileBytes)));
  if (!extraction) return fail_in(path.string(), extraction.error());
  Json documents = Json::array();
  for (const formats::Extracted& document : extraction->documents) {
    documents.push_back({{"id", document.id.empty() ? Json() : Json(document.id)},
                         {"title", document.title},
                         {"text", formats::plain_text(document)}});
  }
  std::vector<ingest::FileProblem> problems;
  for (const Error& problem : extraction->problems) problems.push_back({path, problem.message});
  return Json{{"documents", std::move(documents)}, {"failed", problems_json(problems)}};
}

std::string describe_report(const Json& report) {
  std::string lines;
  for (const Json& file : report.at("skipped")) {
    lines += one_line(std::format("Skipped {}: {}", text_at(file, "path"), text_at(file, "message"))) + "\n";
  }
  lines += counted(report.at("added").get<std::size_t>(), "document") + " added";
  for (const char* change : {"revised", "relabelled", "unchanged"}) {
    if (report.at(change) != 0) lines += std::format(", {} {}", text_at(report, change), change);
  }
  if (const Json& failed = report.at("failed"); !failed.empty()) lines += std::format(", {} failed", failed.size());
  return lines + std::format("; {}.\n", counted(report.at("passages").get<std::size_t>(), "new passage"));
}

std::string describe_text(const Json& extraction) {
  std::string lines;
  for (const Json& document : extraction.at("documents")) {
    const std::string title = text_at(document, "title");
    const std::string text = text_at(document, "text");
    if (!lines.empty()) lines += "\n";
    if (!text.starts_with(title)) lines += title + "\n";
    lines += text;
    if (!text.ends_with('\n')) lines += "\n";
  }
  return lines;
}

}  // namespace

std::vector<Operation> document_operations() {
  return {
      {.command = "ingest",
       .summary = "Load files and folders into the library",
       .fields =
           {{.name = "paths",
             .flag = "PATH",
             .help = "Files and folders",
             .type = Type::kPath,
             .required = true,
             .repeated = true},
            {.name = "source",
             .flag = "--source",
             .help = "The collection that they belong to (default)",
             .type = Type::kName},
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
            {.name = "valid_until", .flag = "--valid-until", .help = "Their last day in force", .type = Type::kDate},
            {.name = "id", .flag = "--id", .help = "The id of a single document, in place of its path", .most = 1000},
            {.name = "no_wait",
             .flag = "--no-wait",
             .help = "Return once keyword search sees them; a server adds the vectors",
             .type = Type::kFlag}},
       .run = ingest_files,
       .describe = describe_report},
      {.command = "extract",
       .summary = "Print the text that ingest would index",
       .fields = {{.name = "file", .flag = "FILE", .help = "The file to read", .type = Type::kPath, .required = true}},
       .run = extract_file,
       .describe = describe_text},
  };
}

}  // namespace vouch::api
