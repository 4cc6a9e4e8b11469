#include "knowledge/ingest/stated_labels.hpp"

#include <algorithm>

#include "base/text/pattern.hpp"
#include "base/text/script.hpp"

namespace vouch::ingest {
namespace {

std::string plain_key(std::string_view written) {
  std::string key = text::fold(written);
  std::ranges::replace_if(key, [](char letter) { return letter == '-' || letter == ' '; }, '_');
  return key;
}

Result<Date> stated_date(std::string_view written) {
  // Year first, with any marks between, and perhaps a time of day: 2024年5月1日, 2024-05-01T00:00:00Z.
  static const text::Pattern kDate(R"(^(\d{4}(?:\D{1,3}\d{1,2}){2})(?:日|[t ]\d.*)?$)");
  static const text::Pattern kDigits(R"(\d+)");
  const std::string folded = text::fold(written);
  const auto date = kDate.find(folded);
  if (!date) return parse_date(written);
  std::string plain;
  for (const text::Span part : kDigits.find_all(date->of(folded)))
    plain.append(plain.empty() ? "" : "-").append(part.of(folded));
  return parse_date(plain);
}

Result<void> set_label(library::Labels& labels, const std::string& key, const std::vector<std::string>& values) {
  if (key == "scopes" || key == "scope") {
    // Left blank, it says nothing: only the `--public` flag takes scopes away.
    for (const std::string& scope : values) {
      if (scope.empty()) continue;
      if (!labels.scopes) labels.scopes.emplace();
      labels.scopes->push_back(scope);
    }
    return {};
  }
  auto* const name = key == "source"         ? &labels.source
                     : key == "kind"         ? &labels.kind
                     : key == "jurisdiction" ? &labels.jurisdiction
                                             : nullptr;
  auto* const date = key == "valid_from" ? &labels.valid_from : key == "valid_until" ? &labels.valid_until : nullptr;
  if ((name == nullptr && date == nullptr) || values.empty() || values.front().empty()) return {};
  if (values.size() > 1) return fail(ErrorCode::kInvalid, "it takes one value, not a list");
  if (name != nullptr) *name = values.front();
  if (date != nullptr) *date = VOUCH_TRY(stated_date(values.front()));
  return {};
}

}  // namespace

Result<library::Labels> labels_from(const Properties& properties) {
  library::Labels labels;
  for (const auto& [key, values] : properties) {
    if (const auto set = set_label(labels, plain_key(key), values); !set) return fail_in(key, set.error());
  }
  return labels;
}

}  // namespace vouch::ingest
