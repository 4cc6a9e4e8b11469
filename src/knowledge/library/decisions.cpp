#include "knowledge/library/decisions.hpp"

#include <format>
#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

#include "knowledge/library/audit.hpp"
#include "knowledge/library/change_log.hpp"
#include "knowledge/library/validity.hpp"

namespace vouch::library {
namespace {

constexpr std::size_t kDecidedInAChange = 200;
const access::Rights kEverything{.everything = true};

Result<void> touch(store::Transaction& transaction, std::string_view id, std::int64_t position) {
  VOUCH_TRY(transaction.execute("UPDATE documents SET position = ? WHERE id = ?", {position, id}));
  return {};
}

Result<std::vector<std::string>> successor_ids(store::Reader& reader, std::string_view id) {
  std::vector<std::string> ids;
  for (const auto& row : VOUCH_TRY(reader.query(
           "SELECT successor_id FROM successors WHERE document_id = ? AND confirmed = 1 ORDER BY starts_on", {id}))) {
    ids.push_back(row[0].text());
  }
  return ids;
}

/// Whether a chain of confirmed supersessions leads from one to the other, or they are the same.
Result<bool> leads_to(store::Reader& reader, std::string_view from, std::string_view to) {
  std::set<std::string> seen;
  for (std::vector open{std::string(from)}; !open.empty();) {
    const std::string id = std::move(open.back());
    open.pop_back();
    if (id == to) return true;
    if (seen.insert(id).second) open.append_range(VOUCH_TRY(successor_ids(reader, id)));
  }
  return false;
}

/// One change of the document log.
class Deciding {
 public:
  static Result<void> write(store::Database& database, const Decider& decider,
                            const std::function<Result<void>(Deciding&)>& body) {
    return database.write([&](store::Transaction& transaction) -> Result<void> {
      Deciding deciding{transaction, decider, VOUCH_TRY(append_to_log(transaction, kDocumentLog, 0))};
      return body(deciding);
    });
  }

  Result<void> link(std::string_view older, std::string_view newer, bool confirmed) {
    const Document before = VOUCH_TRY(open_document(transaction, older, kEverything));
    const Date starts_on = VOUCH_TRY(day_of_succession(transaction, older, newer)).value_or(decider.today);
    VOUCH_TRY(transaction.execute(
        "INSERT INTO successors (document_id, successor_id, confirmed, decided_on, starts_on) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (document_id, successor_id) DO UPDATE SET confirmed = excluded.confirmed, "
        "decided_on = excluded.decided_on, starts_on = excluded.starts_on "
        "WHERE successors.confirmed <> excluded.confirmed",
        {older, newer, confirmed, date_value(decider.today), date_value(starts_on)}));
    VOUCH_TRY(touch(transaction, older, position));
    const Document after = VOUCH_TRY(open_document(transaction, older, kEverything));
    AuditEntry entry = audit_entry(decider.actor, confirmed ? "superseded" : "not_superseded", &before, &after);
    Json state = VOUCH_TRY(parse_json(entry.after));
    state["successor"] = newer;
    entry.after = dump_json(state);
    return record(transaction, {&entry, 1});
  }

  Result<void> mark_draft(const Document& before, bool confirmed) {
    VOUCH_TRY(transaction.execute("UPDATE documents SET confirmed_draft = ?, position = ? WHERE id = ?",
                                  {confirmed, position, before.id}));
    Document after = before;
    after.confirmed_draft = confirmed;
    const AuditEntry entry = audit_entry(decider.actor, confirmed ? "draft" : "not_draft", &before, &after);
    return record(transaction, {&entry, 1});
  }

  /// What it settled about the document, which may be nothing.
  Result<Proposal> settle(const Document& document, const Decision& decision) {
    Proposal proposal = VOUCH_TRY(proposal_for(transaction, document));
    const bool reverses = !decision.versions && !decision.documents.empty() && document.latest.looks_like_draft;
    proposal.draft = decision.drafts && (proposal.draft || reverses);
    if (proposal.draft) VOUCH_TRY(mark_draft(document, decision.confirms));
    auto& successors = proposal.successors;
    if (!decision.versions) successors.clear();
    if (decision.confirms && !successors.empty()) {
      successors.resize(VOUCH_TRY(leads_to(transaction, successors.front().id, document.id)) ? 0 : 1);
    }
    for (const Successor& successor : successors) VOUCH_TRY(link(document.id, successor.id, decision.confirms));
    return proposal;
  }

  store::Transaction& transaction;
  const Decider& decider;
  std::int64_t position;
};

Result<std::vector<Proposal>> decide_on(store::Database& database, std::span<const std::string> ids,
                                        const Decision& decision, const Decider& decider) {
  const bool named = !decision.documents.empty();
  std::vector<Proposal> settled;
  VOUCH_TRY(Deciding::write(database, decider, [&](Deciding& deciding) -> Result<void> {
    settled.clear();
    for (const std::string& id : std::set(ids.begin(), ids.end())) {
      const auto document = open_document(deciding.transaction, id, kEverything);
      if (!named && !document && document.error().code == ErrorCode::kNotFound) continue;
      Proposal proposal = VOUCH_TRY(deciding.settle(VOUCH_TRY(document), decision));
      if (proposal.draft || !proposal.successors.empty()) {
        settled.push_back(std::move(proposal));
      } else if (named) {
        return fail(ErrorCode::kNotFound, std::format("\"{}\" has no such proposal; see `vouch proposals list`", id));
      }
    }
    return {};
  }));
  return settled;
}

}  // namespace

Result<std::vector<Proposal>> decide(store::Database& database, const Decision& decision, const Decider& decider) {
  if (!decision.documents.empty()) return decide_on(database, decision.documents, decision, decider);
  // Listed first, so that no proposal is settled which only an earlier decision of this call brought up.
  const auto ids = VOUCH_TRY(list_proposals(database, {.limit = SIZE_MAX}, kEverything)) |
                   std::views::transform(&Proposal::document_id) | std::ranges::to<std::vector>();
  std::vector<Proposal> settled;
  const auto pass = [&](const Decision& part) -> Result<void> {
    for (const auto some : ids | std::views::chunk(kDecidedInAChange)) {
      settled.append_range(VOUCH_TRY(decide_on(database, some, part, decider)));
    }
    return {};
  };
  if (decision.versions) VOUCH_TRY(pass({.confirms = decision.confirms, .drafts = false}));
  if (decision.drafts) VOUCH_TRY(pass({.confirms = decision.confirms, .versions = false}));
  return settled;
}

Result<void> supersede(store::Database& database, std::string_view older, std::string_view newer,
                       const Decider& decider) {
  return Deciding::write(database, decider, [&](Deciding& deciding) -> Result<void> {
    const Document old_one = VOUCH_TRY(open_document(deciding.transaction, older, kEverything));
    const Document new_one = VOUCH_TRY(open_document(deciding.transaction, newer, kEverything));
    const auto refusal = [&](std::string_view why) {
      return fail(ErrorCode::kInvalid, std::format(R"("{}" cannot supersede "{}": {})", newer, older, why));
    };
    if (old_one.source != new_one.source || old_one.scopes != new_one.scopes) {
      return refusal("they differ in source or scopes; `vouch documents set` changes those");
    }
    if (new_one.is_draft()) return refusal("it is a draft; if it is not, reject that with `vouch proposals reject`");
    if (VOUCH_TRY(leads_to(deciding.transaction, newer, older))) return refusal("it would then supersede itself");
    return deciding.link(older, newer, true);
  });
}

Result<void> undo_supersession(store::Database& database, std::string_view older, std::string_view newer,
                               const Decider& decider) {
  return Deciding::write(database, decider, [&](Deciding& deciding) -> Result<void> {
    if (!std::ranges::contains(VOUCH_TRY(successor_ids(deciding.transaction, older)), newer)) {
      return fail(ErrorCode::kNotFound, std::format(R"("{}" does not supersede "{}")", newer, older));
    }
    return deciding.link(older, newer, false);
  });
}

Result<std::vector<std::string>> confirmed_successors(store::Reader& reader, std::string_view id,
                                                      const access::Rights& rights) {
  std::vector<std::string> readable;
  for (std::string& successor : VOUCH_TRY(successor_ids(reader, id))) {
    const auto document = VOUCH_TRY(find_document(reader, successor));
    if (rights.everything || (document && !document->removed && rights.may_read(document->scopes))) {
      readable.push_back(std::move(successor));
    }
  }
  return readable;
}

Result<void> follow_successors(store::Transaction& transaction, std::int64_t position) {
  for (const auto& row : VOUCH_TRY(
           transaction.query("SELECT s.document_id, s.successor_id, s.decided_on FROM documents d "
                             "JOIN successors s ON s.successor_id = d.id WHERE d.position = ? AND s.confirmed = 1",
                             {position}))) {
    const auto starts_on = VOUCH_TRY(day_of_succession(transaction, row[0].text(), row[1].text()));
    VOUCH_TRY(transaction.execute("UPDATE successors SET starts_on = ? WHERE document_id = ? AND successor_id = ?",
                                  {starts_on ? date_value(starts_on) : row[2], row[0], row[1]}));
    VOUCH_TRY(touch(transaction, row[0].text(), position));
  }
  return {};
}

}  // namespace vouch::library
