#include "base/text/sentences.hpp"

#include <memory>

#include "base/text/icu.hpp"
#include "base/text/pattern.hpp"

namespace vouch::text {
namespace {

/// ICU ends a sentence at any full stop before a capital.
bool stops_short(std::string_view piece) {
  static const Pattern kAbbreviation(
      R"((?:^|[\s(."])(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|No|Nos|Art|Sec|Fig|Vol|Gen|Col|Lt|Rev|Gov|Sen|vs?|cf|ca?|)"
      R"(approx|incl|e\.g|i\.e|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.$)");
  static const Pattern kOnlyANumber(R"(^[#*\s]*(?:[\d.]{1,8}|[a-z]|[ivxIVX]{1,4})[.．]$)");
  if (!piece.ends_with('.') && !piece.ends_with("．")) return false;
  return kAbbreviation.found_in(last_characters(piece, 10)) || kOnlyANumber.found_in(piece);
}

}  // namespace

std::vector<Span> lines(std::string_view text) {
  std::vector<Span> found;
  for (std::size_t start = 0; start < text.size();) {
    const Span line{start, std::min(text.find('\n', start), text.size())};
    if (!trim(line.of(text)).empty()) found.push_back(line);
    start = line.end + 1;
  }
  return found;
}

std::vector<Span> sentences(std::string_view text) {
  thread_local const std::unique_ptr<icu::BreakIterator> kBoundaries(icu_call(
      [](UErrorCode& status) { return icu::BreakIterator::createSentenceInstance(icu::Locale::getRoot(), status); }));
  std::vector<Span> found;
  for (const Span line : lines(text)) {
    if (is_table_row(line.of(text))) {
      found.push_back(trim(text, line));
      continue;
    }
    bool open = false;
    for (const Span piece : cut(*kBoundaries, line.of(text))) {
      const Span sentence = trim(text, {line.start + piece.start, line.start + piece.end});
      if (sentence.start == sentence.end) continue;
      if (open) {
        found.back().end = sentence.end;
      } else {
        found.push_back(sentence);
      }
      open = stops_short(sentence.of(text));
    }
  }
  return found;
}

bool is_table_row(std::string_view text) { return text.contains(" | ") && !trim(text).contains('\n'); }

bool is_step(std::string_view line) {
  static const Pattern kMarker(
      R"(^\s*(?:第[一二三四五六七八九十\d]{1,3}步|步[骤驟]\s*[一二三四五六七八九十\d]|(?i:step)\s+\d))");
  return kMarker.found_in(line);
}

bool is_list_item(std::string_view line) {
  static const Pattern kMarker(
      R"(^\s*(?:[-*+]\s|[•·●○▪■◆①-⑳]|(?:\d{1,3}|[a-zA-Z]|[ivx]{1,4})[.)]\s|[\d０-９]{1,3}(?:[、）．]|\.\D)|)"
      R"([(（](?:[\d０-９]{1,3}|[a-z]|[ivx]{1,4}|[一二三四五六七八九十]{1,3})[)）]|[一二三四五六七八九十]{1,3}、))");
  return kMarker.found_in(line) || is_step(line);
}

}  // namespace vouch::text
