#include "knowledge/library/publish.hpp"

#include <algorithm>
#include <format>

#include "knowledge/access/names.hpp"
#include "knowledge/library/change_log.hpp"
#include "knowledge/library/staging.hpp"
#include "knowledge/library/validity.hpp"

namespace vouch::library {
namespace {

struct Plan {
  Effect effect = Effect::kUnchanged;
  Document document;
  bool writes = false;

  bool adds_revision() const { return effect == Effect::kAdded || effect == Effect::kRevised; }
};

Revision next_revision(const Submission& submission, const std::optional<Document>& before, Date today) {
  const Labels& labels = submission.labels;
  Revision next{.number = before ? before->latest.number + 1 : 1,
                .title = submission.content->title,
                .content_hash = submission.content->hash,
                .passages = std::ssize(submission.content->passages),
                .valid_from = labels.valid_from,
                .valid_until = labels.valid_until,
                .starts_on = labels.valid_from};
  // An edit that brings no new date must not rewrite what was in force before it.
  const bool follows_another = before && !before->removed;
  if (follows_another && (!labels.valid_from || labels.valid_from == before->latest.valid_from)) {
    next.starts_on = std::max(today, labels.valid_from.value_or(today));
  }
  return next;
}

void redate(Revision& revision, const Labels& labels) {
  if (labels.valid_from && labels.valid_from != revision.valid_from) {
    revision.starts_on = revision.valid_from = labels.valid_from;
  }
  if (labels.valid_until) revision.valid_until = labels.valid_until;
}

Plan plan_for(const Submission& submission, const std::optional<Document>& before, const Occasion& occasion) {
  const bool present = before && !before->removed;
  if (!present && (!submission.content || (before && before->position > occasion.began_at))) {
    return {.effect = Effect::kRemovedMeanwhile};
  }
  Plan plan{.document = before.value_or(Document{.id = submission.id})};
  Document& document = plan.document;
  const Labels& labels = submission.labels;
  document.source = labels.source.value_or(document.source);
  document.kind = labels.kind.value_or(document.kind);
  document.jurisdiction = labels.jurisdiction.value_or(document.jurisdiction);
  if (labels.scopes) document.scopes = access::split_scopes(access::join_scopes(*labels.scopes));
  if (!present || (submission.content && submission.content->hash != before->latest.content_hash)) {
    plan.effect = present ? Effect::kRevised : Effect::kAdded;
    document.latest = next_revision(submission, before, occasion.today);
    document.removed = false;
  } else {
    redate(document.latest, labels);
    if (document != *before) plan.effect = Effect::kRelabelled;
  }
  document.origin = submission.origin;
  document.file_hash = submission.file_hash;
  plan.writes = document != before;
  return plan;
}

Result<std::vector<Plan>> plan_all(store::Reader& reader, std::span<const Submission> submissions,
                                   const Occasion& occasion) {
  std::vector<Plan> plans;
  for (const Submission& submission : submissions) {
    const auto before = VOUCH_TRY(find_document(reader, submission.id));
    plans.push_back(plan_for(submission, before, occasion));
  }
  return plans;
}

Result<void> commit(store::Transaction& transaction, std::span<Plan> plans, std::span<const RevisionKey> staged,
                    const Occasion& occasion) {
  std::int64_t passages = 0;
  for (const Plan& plan : plans) passages += plan.adds_revision() ? plan.document.latest.passages : 0;
  const std::int64_t position = VOUCH_TRY(append_to_log(transaction, kDocumentLog, passages));
  store::Rows documents;
  store::Rows revisions;
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (staged[i] != 0 && !plans[i].adds_revision()) VOUCH_TRY(discard(transaction, staged[i]));
    if (!plans[i].writes) continue;
    Document& document = plans[i].document;
    Revision& latest = document.latest;
    if (plans[i].adds_revision()) {
      latest.key = staged[i];
      latest.position = position;
    }
    documents.push_back({document.id, document.origin, document.file_hash, document.source, document.kind,
                         document.jurisdiction, access::join_scopes(document.scopes), latest.key, position});
    revisions.push_back({latest.number, latest.position, date_value(latest.valid_from), date_value(latest.valid_until),
                         date_value(latest.starts_on), latest.key});
  }
  VOUCH_TRY(transaction.execute_each(
      "INSERT INTO documents (id, origin, file_hash, source, kind, jurisdiction, scopes, latest, position, removed) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0) ON CONFLICT (id) DO UPDATE SET origin = excluded.origin, "
      "file_hash = excluded.file_hash, source = excluded.source, kind = excluded.kind, "
      "jurisdiction = excluded.jurisdiction, scopes = excluded.scopes, latest = excluded.latest, "
      "position = excluded.position, removed = 0",
      documents));
  VOUCH_TRY(
      transaction.execute_each("UPDATE revisions SET number = ?, position = ?, valid_from = ?, valid_until = ?, "
                               "starts_on = ? WHERE key = ?",
                               revisions));
  return passages > 0 && occasion.on_new_passages ? occasion.on_new_passages(transaction, position) : Result<void>();
}

Result<void> lock_document_log(store::Transaction& transaction) {
  VOUCH_TRY(advance_counter(transaction, kDocumentLog, 0));
  return {};
}

}  // namespace

Result<std::vector<Outcome>> publish(store::Database& database, std::span<const Submission> submissions,
                                     const Occasion& occasion) {
  const auto staged = VOUCH_TRY(stage(database, submissions));
  const bool has_text = std::ranges::any_of(staged, [](RevisionKey key) { return key != 0; });
  std::vector<Plan> plans;
  if (!has_text) plans = VOUCH_TRY(plan_all(database, submissions, occasion));
  if (has_text || std::ranges::any_of(plans, &Plan::writes)) {
    VOUCH_TRY(database.write([&](store::Transaction& transaction) -> Result<void> {
      VOUCH_TRY(lock_document_log(transaction));  // Plans made under the lock cannot be overtaken.
      plans = VOUCH_TRY(plan_all(transaction, submissions, occasion));
      return commit(transaction, plans, staged, occasion);
    }));
  }
  std::vector<Outcome> outcomes;
  outcomes.reserve(plans.size());
  for (const Plan& plan : plans) outcomes.push_back({plan.effect, plan.document.latest.position});
  return outcomes;
}

Result<void> remove_document(store::Database& database, std::string_view id) {
  return database.write([&](store::Transaction& transaction) -> Result<void> {
    const std::int64_t position = VOUCH_TRY(append_to_log(transaction, kDocumentLog, 0));
    const std::int64_t removed = VOUCH_TRY(transaction.execute(
        "UPDATE documents SET removed = 1, position = ? WHERE id = ? AND removed = 0", {position, id}));
    if (removed == 0) return fail(ErrorCode::kNotFound, std::format("there is no document \"{}\"", id));
    VOUCH_TRY(
        transaction.execute("UPDATE revisions SET removed = 1 WHERE document_id = ? AND number IS NOT NULL", {id}));
    return {};
  });
}

}  // namespace vouch::library
