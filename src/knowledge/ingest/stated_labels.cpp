#include "knowledge/ingest/stated_labels.hpp"

#include <algorithm>

#include "base/text/pattern.hpp"
#include "base/text/script.hpp"
#include "base/text/written_dates.hpp"

namespace vouch::ingest {
namespace {

Result<Date> stated_date(std::string_view written) {
  // Perhaps with a time of day: 2024-05-01T00:00:00Z.
  static const text::Pattern kDate("^(" + text::date_expression() + R"()(?:[t ]\d.*)?$)");
  const std::string folded = text::fold(written);
  const auto found = kDate.find(folded);
  const auto date = found ? text::read_date(found->of(folded)) : std::nullopt;
  return date ? *date : parse_date(written);
}

Result<void> set_label(library::Labels& labels, const std::string& key, const std::vector<std::string>& values) {
  if (key == "scopes" || key == "scope") {
    // Left blank, it says nothing: only the `--public` flag takes scopes away.
    static const text::Pattern kScope("[^,，、;；]+");
    for (const std::string& value : values) {
      for (const text::Span part : kScope.find_all(value)) {
        const std::string_view scope = text::trim(part.of(value));
        if (scope.empty()) continue;
        if (!labels.scopes) labels.scopes.emplace();
        labels.scopes->emplace_back(scope);
      }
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

std::string plain_key(std::string_view written) {
  std::string key = text::fold(written);
  std::ranges::replace_if(key, [](char letter) { return letter == '-' || letter == ' '; }, '_');
  return key;
}

Result<library::Labels> labels_from(const Properties& properties) {
  library::Labels labels;
  for (const auto& [key, values] : properties) {
    if (const auto set = set_label(labels, plain_key(key), values); !set) return fail_in(key, set.error());
  }
  return labels;
}

}  // namespace vouch::ingest
