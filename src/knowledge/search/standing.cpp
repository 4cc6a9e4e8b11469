#include "knowledge/search/standing.hpp"

#include <algorithm>

#include "base/text/phrases.hpp"
#include "base/text/regions.hpp"
#include "base/text/script.hpp"

namespace vouch::search {
namespace {

bool mentions(std::string_view question, const std::string& name) {
  // "US" is a place and "us" is not, so a short code counts only in capitals.
  if (name.size() > 3) return text::find_phrase(text::fold(question), text::fold(name)).has_value();
  std::string code = name;
  std::ranges::transform(code, code.begin(), [](unsigned char letter) { return std::toupper(letter); });
  return text::find_phrase(question, code).has_value();
}

}  // namespace

Doubt doubt_about(const library::Passage& passage, Date as_of) {
  if (passage.draft) return Doubt::kDraft;
  return passage.perhaps_superseded_on && *passage.perhaps_superseded_on <= as_of ? Doubt::kPerhapsSuperseded
                                                                                  : Doubt::kNone;
}

std::vector<std::string> preferred_jurisdictions(std::string_view question, std::span<const std::string> known,
                                                 const std::string& askers) {
  std::vector<std::string> named;
  for (const std::string& jurisdiction : known) {
    std::vector<std::string> names = text::region_names(jurisdiction);
    names.push_back(jurisdiction);
    if (std::ranges::any_of(names, [&](const std::string& name) { return mentions(question, name); }))
      named.push_back(jurisdiction);
  }
  if (named.empty() && !askers.empty()) named.push_back(askers);
  return named;
}

}  // namespace vouch::search
