#include <format>

#include "base/system/files.hpp"
#include "knowledge/library/diff.hpp"
#include "knowledge/library/originals.hpp"
#include "service/api/describe.hpp"
#include "service/api/document_json.hpp"
#include "service/api/operations/groups.hpp"

namespace vouch::api {
namespace {

using library::Revision;

constexpr std::size_t kHighestNumber = 1UZ << 40;

/// A document that the caller may read.
struct Opened {
  store::Database* database = nullptr;
  std::string id;
  std::vector<Revision> revisions;

  /// The latest, without a number.
  Result<Revision> revision(std::optional<std::size_t> number) const {
    if (!number) return revisions.back();
    const auto found = std::ranges::find(revisions, static_cast<std::int64_t>(*number), &Revision::number);
    if (found != revisions.end()) return *found;
    return fail(ErrorCode::kNotFound, std::format("\"{}\" has no revision {}; it has {} to {}", id, *number,
                                                  revisions.front().number, revisions.back().number));
  }
};

Result<Opened> open(const Call& call) {
  Opened opened;
  opened.database = VOUCH_TRY(call.parts.database());
  opened.id = VOUCH_TRY(document_id(call));
  VOUCH_TRY(opened.database->read([&](store::Reader& reader) -> Result<void> {
    VOUCH_TRY(library::open_document(reader, opened.id, call.principal.rights()));
    opened.revisions = VOUCH_TRY(library::revisions_of(reader, opened.id));
    return {};
  }));
  return opened;
}

Result<Json> list(const Call& call) {
  const Page page = page_of(call.input);
  Json documents = Json::array();
  for (const library::Document& document : VOUCH_TRY(library::list_documents(
           *VOUCH_TRY(call.parts.database()), page, call.input.text("source"), call.principal.rights()))) {
    documents.push_back(document_json(document));
  }
  return page_json("documents", documents, "id", page);
}

Result<Json> show(const Call& call) { return show_document(call, VOUCH_TRY(document_id(call))); }

Result<Json> read_text(const Call& call) {
  const Opened document = VOUCH_TRY(open(call));
  const Revision revision = VOUCH_TRY(document.revision(call.input.integer("revision")));
  const std::string whole = VOUCH_TRY(library::text_of(*document.database, revision));
  const text::Span span{call.input.integer("start").value_or(0), call.input.integer("end").value_or(whole.size())};
  if (span.start > span.end || span.end > whole.size() || !text::check_text("", span.of(whole), whole.size())) {
    return fail(ErrorCode::kInvalid, std::format("revision {} has no span from byte {} to {}; it has {} bytes, and a "
                                                 "span may not part a character",
                                                 revision.number, span.start, span.end, whole.size()));
  }
  return Json{{"document_id", document.id},
              {"revision", revision.number},
              {"title", revision.title},
              {"start", span.start},
              {"end", span.end},
              {"text", span.of(whole)}};
}

Result<Json> compare(const Call& call) {
  const Opened document = VOUCH_TRY(open(call));
  const Revision to = VOUCH_TRY(document.revision(call.input.integer("to")));
  const auto earlier = static_cast<std::size_t>(std::max(to.number - 1, document.revisions.front().number));
  const Revision from = VOUCH_TRY(document.revision(call.input.integer("from").value_or(earlier)));
  const std::string before = VOUCH_TRY(library::text_of(*document.database, from));
  const std::string after = VOUCH_TRY(library::text_of(*document.database, to));
  Json changes = Json::array();
  for (const library::Difference& change : library::differences(before, after)) {
    changes.push_back({{"old_line", change.old_line},
                       {"new_line", change.new_line},
                       {"removed", change.removed},
                       {"added", change.added}});
  }
  return Json{{"document_id", document.id}, {"from", from.number}, {"to", to.number}, {"changes", std::move(changes)}};
}

Result<Download> download_original(const Call& call) {
  const Opened document = VOUCH_TRY(open(call));
  const Revision revision = VOUCH_TRY(document.revision(call.input.integer("revision")));
  if (revision.original.hash.empty()) {
    return fail(ErrorCode::kNotFound,
                std::format("\"{}\" is one of many documents in a file, so only its text is kept", document.id));
  }
  return Download{.name = revision.original.name,
                  .read = [database = document.database, revision](const Download::OnPart& on_part) {
                    return library::read_original(*database, revision, on_part);
                  }};
}

Result<Json> save_original(const Call& call) {
  const Download download = VOUCH_TRY(download_original(call));
  const std::filesystem::path path = call.input.maybe_text("output").value_or(download.name);
  if (std::error_code absent; std::filesystem::exists(std::filesystem::symlink_status(path, absent))) {
    return fail(ErrorCode::kConflict, path.string() + " exists already; name another file with --output");
  }
  std::string bytes;
  VOUCH_TRY(download.read([&](std::string_view part) -> Result<void> {
    bytes += part;
    return {};
  }));
  VOUCH_TRY(system::write_file_atomically(path, bytes));
  return Json{{"path", path.string()}, {"size", bytes.size()}};
}

std::string describe_list(const Json& page) {
  std::string lines = page.at("documents").empty() ? "No documents.\n" : "";
  for (const Json& document : page.at("documents")) lines += describe_document_line(document);
  return lines + describe_next_page(page);
}

std::string describe_text(const Json& read) { return text_at(read, "text"); }

std::string describe_changes(const Json& diff) {
  std::string lines = std::format("--- {0}, revision {1}\n+++ {0}, revision {2}\n", text_at(diff, "document_id"),
                                  text_at(diff, "from"), text_at(diff, "to"));
  for (const Json& change : diff.at("changes")) {
    lines += std::format("@@ line {}, now {} @@\n", text_at(change, "old_line"), text_at(change, "new_line"));
    for (const Json& line : change.at("removed")) lines += "-" + line.get<std::string>() + "\n";
    for (const Json& line : change.at("added")) lines += "+" + line.get<std::string>() + "\n";
  }
  return lines + (diff.at("changes").empty() ? "The text is the same.\n" : "");
}

std::string describe_saved(const Json& file) {
  return std::format("Saved {} ({}).\n", text_at(file, "path"), counted(file.at("size").get<std::size_t>(), "byte"));
}

Field number_field(std::string_view name, std::string_view flag, std::string_view help, std::size_t least = 1) {
  return {.name = name, .flag = flag, .help = help, .type = Type::kInteger, .least = least, .most = kHighestNumber};
}

}  // namespace

std::vector<Operation> document_operations() {
  const Field revision = number_field("revision", "--revision", "Which revision (the latest)");
  return {
      {.command = "documents list",
       .method = "GET",
       .route = "/v1/documents",
       .summary = "List the documents, in order of id",
       .permission = Permission::kSignedIn,
       .fields = {{.name = "source", .flag = "--source", .help = "Only those of this source", .type = Type::kName},
                  limit_field(),
                  after_field()},
       .run = list,
       .describe = describe_list},
      {.command = "documents show",
       .method = "GET",
       .route = "/v1/documents/{id...}",
       .summary = "Show a document's labels, dates and revisions",
       .permission = Permission::kSignedIn,
       .fields = {document_id_field()},
       .run = show,
       .describe = describe_document},
      {.command = "documents text",
       .method = "GET",
       .route = "/v1/documents/{id...}/text",
       .summary = "Print a revision's text, or the span of it that a citation names",
       .permission = Permission::kSignedIn,
       .fields = {document_id_field(), revision, number_field("start", "--start", "The first byte (0)", 0),
                  number_field("end", "--end", "The byte after the last (the end)", 0)},
       .run = read_text,
       .describe = describe_text},
      {.command = "documents diff",
       .method = "GET",
       .route = "/v1/documents/{id...}/diff",
       .summary = "Show what changed between two revisions",
       .permission = Permission::kSignedIn,
       .fields = {document_id_field(), number_field("from", "--from", "The earlier revision (the one before --to)"),
                  number_field("to", "--to", "The later revision (the latest)")},
       .run = compare,
       .describe = describe_changes},
      {.command = "documents original",
       .summary = "Save the file that a revision was read from",
       .permission = Permission::kSignedIn,
       .fields = {document_id_field(),
                  revision,
                  {.name = "output", .flag = "--output", .help = "A new file (its own name)", .type = Type::kPath}},
       .run = save_original,
       .describe = describe_saved},
      {.method = "GET",
       .route = "/v1/documents/{id...}/original",
       .summary = "Download the file that a revision was read from",
       .permission = Permission::kSignedIn,
       .fields = {document_id_field(), revision},
       .download = download_original},
  };
}

}  // namespace vouch::api
