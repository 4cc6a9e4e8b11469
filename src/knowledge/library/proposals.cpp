#include "knowledge/library/proposals.hpp"

#include <algorithm>
#include <format>

#include "knowledge/library/schema.hpp"
#include "knowledge/library/validity.hpp"

namespace vouch::library {
namespace {

/// No real family comes near it. It bounds the work of reading one passage.
constexpr int kMostRelatives = 100;
constexpr int kListedAtOnce = 500;
/// The variant of a repeal, before its date if it has one.
constexpr std::string_view kRepeal = "repeal";

/// Clues with one key and one variant are never versions of each other, as with the parts of a long text that share its
/// title. Files of standing rules may differ in their dates alone, so each is a variant.
std::string variant_of(const Clue& clue, const Document& document) {
  if (clue.repeals) return std::string(kRepeal) + clue.repealed_from.transform(format_date).value_or("");
  if (clue.standing && !document.file_hash.empty()) return "file " + document.id;
  const Edition& edition = clue.edition;
  return std::format("{} {} {} {}", edition.year, edition.month_and_day, edition.version, edition.stage);
}

Result<std::vector<Clue>> clues_of(store::Reader& reader, std::string_view id) {
  std::vector<Clue> clues;
  for (const auto& row :
       VOUCH_TRY(reader.query("SELECT key, year, month_and_day, version, stage, repeals, standing, variant "
                              "FROM clues WHERE document_id = ? ORDER BY number",
                              {id}))) {
    clues.push_back({.key = row[0].text(),
                     .edition = {row[1].integer(), row[2].integer(), row[3].integer(), row[4].integer()},
                     .repeals = row[5].integer() != 0,
                     .standing = row[6].integer() != 0});
    if (const std::string variant = row[7].text(); clues.back().repeals && variant != kRepeal) {
      clues.back().repealed_from = VOUCH_TRY(parse_date(variant.substr(kRepeal.size())));
    }
  }
  return clues;
}

/// Documents that share a name with `id`, and could take its place.
Result<store::Rows> relatives_of(store::Reader& reader, std::string_view id) {
  return reader.query(
      "SELECT n.id, r.title, r.valid_from FROM documents d, documents n, revisions r "
      "WHERE d.id = ? AND n.id IN (SELECT other.document_id FROM clues own JOIN clues other ON other.key = own.key "
      "  WHERE own.document_id = ? AND own.repeals = 0 AND other.variant <> own.variant) "
      "AND r.key = n.latest AND n.id <> d.id AND n.source = d.source AND n.scopes = d.scopes "
      "AND n.jurisdiction = d.jurisdiction AND (r.draft = 0 OR n.confirmed_draft = 0) "
      "AND NOT EXISTS (SELECT 1 FROM successors s WHERE s.document_id = d.id AND s.successor_id = n.id) "
      "AND NOT EXISTS (SELECT 1 FROM successors s WHERE s.document_id = n.id AND s.successor_id = d.id "
      "  AND s.confirmed = 1) "
      "ORDER BY n.id DESC LIMIT ?",
      {id, id, kMostRelatives});
}

/// The first day of a document that is not removed, leaving aside its drafts. Nothing: it has always been in force.
Result<std::optional<Date>> first_day_of(store::Reader& reader, std::string_view id) {
  const auto rows = VOUCH_TRY(
      reader.query("SELECT starts_on FROM revisions WHERE document_id = ? AND removed = 0 AND number IS NOT NULL "
                   "ORDER BY draft, starts_on NULLS FIRST LIMIT 1",
                   {id}));
  return rows.empty() ? std::nullopt : date_from(rows[0][0]);
}

}  // namespace

Result<void> store_clues(store::Transaction& transaction,
                         std::span<const std::pair<const Document*, std::span<const Clue>>> documents) {
  store::Rows ids;
  store::Rows rows;
  for (const auto& [document, clues] : documents) {
    ids.push_back({document->id});
    for (int number = 0; const Clue& clue : clues) {
      const Edition& edition = clue.edition;
      rows.push_back({document->id, ++number, clue.key, variant_of(clue, *document), edition.year,
                      edition.month_and_day, edition.version, edition.stage, clue.repeals, clue.standing});
    }
  }
  VOUCH_TRY(transaction.execute_each("DELETE FROM clues WHERE document_id = ?", ids));
  return transaction.execute_each(
      "INSERT INTO clues (document_id, number, key, variant, year, month_and_day, version, stage, repeals, standing) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      rows);
}

Result<std::optional<Date>> day_of_succession(store::Reader& reader, std::string_view older, std::string_view newer) {
  const auto old_clues = VOUCH_TRY(clues_of(reader, older));
  const auto new_clues = VOUCH_TRY(clues_of(reader, newer));
  if (const auto stated = day_of_repeal({new_clues}, {old_clues})) return stated;
  return first_day_of(reader, newer);
}

Result<std::vector<Successor>> proposed_successors(store::Reader& reader, std::string_view id) {
  std::vector<Successor> successors;
  const auto relatives = VOUCH_TRY(relatives_of(reader, id));
  if (relatives.empty()) return successors;
  const auto document = VOUCH_TRY(find_document(reader, id));
  if (!document || document->superseded_on) return successors;
  const auto own_clues = VOUCH_TRY(clues_of(reader, id));

  std::vector<Clue> next_clues;
  std::optional<Date> next_from;
  for (const auto& row : relatives) {
    auto clues = VOUCH_TRY(clues_of(reader, row[0].text()));
    const Relative relative{clues, date_from(row[2])};
    const auto reason = why_it_replaces(relative, {own_clues, document->latest.valid_from, document->is_draft()});
    if (!reason) continue;
    const Date starts_on = VOUCH_TRY(day_of_succession(reader, id, row[0].text())).value_or(Date::min());
    successors.push_back({.id = row[0].text(), .title = row[1].text(), .reason = *reason, .starts_on = starts_on});
    if (successors.size() > 1 && !why_it_replaces({next_clues, next_from}, relative)) continue;
    std::swap(successors.front(), successors.back());
    next_from = relative.valid_from;
    next_clues = std::move(clues);
  }
  return successors;
}

Result<Proposal> proposal_for(store::Reader& reader, const Document& document) {
  Proposal proposal{.document_id = document.id,
                    .title = document.latest.title,
                    .draft = document.is_draft() && !document.confirmed_draft};
  proposal.successors = VOUCH_TRY(proposed_successors(reader, document.id));
  return proposal;
}

Result<std::vector<Proposal>> list_proposals(store::Reader& reader, const Page& page, const access::Rights& rights) {
  std::vector<Proposal> listed;
  for (std::string after = page.after;;) {
    const auto ids = VOUCH_TRY(reader.query(
        std::format("SELECT d.id FROM documents d JOIN revisions r ON r.key = d.latest WHERE d.id > ? AND "
                    "d.removed = 0 AND ((r.draft = 1 AND d.confirmed_draft IS NULL) OR {}) ORDER BY d.id LIMIT ?",
                    kHasRelatives),
        {after, kListedAtOnce}));
    if (ids.empty()) return listed;
    after = ids.back()[0].text();
    for (const auto& id : ids) {
      const auto document = open_document(reader, id[0].text(), rights);
      if (!document && document.error().code == ErrorCode::kNotFound) continue;
      Proposal proposal = VOUCH_TRY(proposal_for(reader, VOUCH_TRY(document)));
      if (proposal.draft || !proposal.successors.empty()) listed.push_back(std::move(proposal));
      if (listed.size() == page.limit) return listed;
    }
  }
}

}  // namespace vouch::library
