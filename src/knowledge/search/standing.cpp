#include "knowledge/search/standing.hpp"

#include <algorithm>

#include "base/text/pattern.hpp"
#include "base/text/phrases.hpp"
#include "base/text/regions.hpp"
#include "base/text/script.hpp"
#include "base/text/sentences.hpp"
#include "base/text/written_dates.hpp"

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

bool is_not_yet(std::string_view sentence, std::string_view question, Date as_of) {
  static const text::Pattern kChineseStart("(" + text::date_expression() + ") ?(?:[0-9零]{1,2}时)?(?:起|开始)");
  static const text::Pattern kEnglishStart(R"(\b(?:from|effective|effect on|starting|beginning|as of) (?:on )?()" +
                                           text::date_expression() + ")");
  static const text::Pattern kLooksAhead(
      R"(\b(?:when|next|future|upcoming|chang\w+|new|rais\w+|\d{4}|january|february|march|april|june|july|august|september|october|november|december)\b|)"
      R"(什么时候|何时|哪天|下个?月|明年|将|新|调整|以后|之后|\d+[年月])");
  const std::string folded = text::fold(sentence);
  const auto starts_later = [&](const text::Pattern& start) {
    const auto written = start.find(folded);
    return written && text::read_date(written->of(folded)) > as_of;
  };
  return (starts_later(kChineseStart) || starts_later(kEnglishStart)) && !kLooksAhead.found_in(text::fold(question));
}

Doubt doubt_about(const library::Passage& passage, std::string_view question, Date as_of) {
  if (passage.draft) return Doubt::kDraft;
  if (passage.perhaps_superseded_on && *passage.perhaps_superseded_on <= as_of) return Doubt::kPerhapsSuperseded;
  // A date in a heading or the first sentence governs the rest.
  const auto sentences = text::sentences(passage.text);
  const std::string opening =
      passage.placement.headings + "\n" + std::string(sentences.empty() ? "" : sentences.front().of(passage.text));
  return is_not_yet(opening, question, as_of) ? Doubt::kNotYet : Doubt::kNone;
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
