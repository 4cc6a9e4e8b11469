#include "knowledge/library/catalog.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "knowledge/access/names.hpp"

namespace vouch::library {
namespace {

enum Column : std::uint8_t {
  kDocument,
  kScopes,
  kSource,
  kJurisdiction,
  kKey,
  kRemoval,
  kStartsOn,
  kValidUntil,
  kReplacedOn
};

/// A change touches a bounded number of documents, so this bounds the rows held at once.
constexpr std::int64_t kChangesAtOnce = 32;

bool allows(const std::vector<std::string>& wanted, const std::string& value) {
  return wanted.empty() || std::ranges::contains(wanted, value);
}

}  // namespace

Result<Catalog> Catalog::caught_up(store::Reader& reader) const {
  const bool same_history = VOUCH_TRY(log_holds(reader, kDocumentLog, head_.position, head_.stamp));
  Catalog next = same_history ? *this : Catalog();
  const LogEntry head = VOUCH_TRY(log_head(reader, kDocumentLog));
  for (std::int64_t after = next.head_.position; after < head.position; after += kChangesAtOnce) {
    const auto rows = VOUCH_TRY(reader.query(
        std::format(
            "SELECT d.id, d.scopes, d.source, d.jurisdiction, r.key, r.removed, r.starts_on, r.valid_until, {} "
            "FROM documents d JOIN revisions r ON r.document_id = d.id "
            "WHERE d.position > ? AND d.position <= ? AND r.number IS NOT NULL ORDER BY d.position, d.id, r.number",
            kSupersededOn),
        {after, after + kChangesAtOnce}));
    const auto same_document = [](const store::Row& a, const store::Row& b) { return a[kDocument] == b[kDocument]; };
    for (const auto& document : rows | std::views::chunk_by(same_document)) next.put_document(document);
  }
  next.head_ = head;
  return next;
}

void Catalog::put_document(std::span<const store::Row> revisions) {
  const store::Row& first = revisions.front();
  const Labels labels{first[kScopes].text(), first[kSource].text(), first[kJurisdiction].text()};
  const std::size_t label_number = label_numbers_.try_emplace(labels, label_numbers_.size()).first->second;
  std::vector<std::size_t> keys;
  std::vector<Period> periods;
  for (const store::Row& row : revisions) {
    const auto key = static_cast<std::size_t>(row[kKey].integer());
    if (key >= revisions_.size()) revisions_.resize(key + 1);
    revisions_[key] = {.removal = row[kRemoval].integer()};
    if (revisions_[key].removal != 0) continue;
    keys.push_back(key);
    periods.push_back(own_period(date_from(row[kStartsOn]), date_from(row[kValidUntil]), date_from(row[kReplacedOn])));
  }
  periods = periods_in_force(periods);
  for (std::size_t i = 0; i < keys.size(); ++i) revisions_[keys[i]] = {periods[i], label_number};
}

Visibility Catalog::visibility(const Filter& filter) const {
  std::vector<bool> allowed(label_numbers_.size());
  for (const auto& [labels, number] : label_numbers_) {
    allowed[number] = filter.rights.may_read(access::split_scopes(labels.scopes)) &&
                      allows(filter.sources, labels.source) &&
                      (labels.jurisdiction.empty() || allows(filter.jurisdictions, labels.jurisdiction));
  }
  Visibility visible;
  visible.revisions_.reserve(revisions_.size());
  for (const Entry& entry : revisions_) {
    visible.revisions_.push_back(entry.in_force.contains(filter.as_of) && allowed[entry.labels] ? 1 : 0);
  }
  return visible;
}

}  // namespace vouch::library
