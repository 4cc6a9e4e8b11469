#include "judgement/gate/wording.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/text/pattern.hpp"
#include "base/text/script.hpp"
#include "base/text/stem.hpp"
#include "base/text/words.hpp"

namespace vouch::gate {
namespace {

constexpr float kFocusWeight = 2;

constexpr std::string_view kOpposites =
    "maximum/minimum most/least largest/smallest highest/lowest longest/shortest oldest/newest oldest/youngest "
    "best/worst first/last more/less more/fewer high/low higher/lower large/small larger/smaller long/short "
    "early/late earlier/later earliest/latest before/after above/below increase/decrease increase/reduce rise/fall "
    "begin/end start/end start/stop open/close inside/outside internal/external domestic/international "
    "import/export include/exclude accept/reject allow/forbid win/lose won/lost buy/sell debit/credit public/private "
    "north/south east/west northern/southern eastern/western major/minor majority/minority new/old strong/weak "
    "positive/negative support/oppose success/failure permanent/temporary born/died upload/download approve/reject "
    "approve/deny maternity/paternity male/female inbound/outbound "
    "最高/最低 最多/最少 最大/最小 最长/最短 最早/最晚 上限/下限 增加/减少 提高/降低 之前/之后 以上/以下 开始/结束 "
    "境内/境外 国内/国际 国内/国外 内部/外部 进口/出口 允许/禁止 转入/转出 买入/卖出 定期/活期 入职/离职 开户/销户 "
    "批准/驳回";

const std::multimap<std::string, std::string>& opposites() {
  static const auto kTable = [] {
    std::multimap<std::string, std::string> table;
    for (const auto part : kOpposites | std::views::split(' ')) {
      const std::string_view pair(part);
      const std::string one = text::stem(pair.substr(0, pair.find('/')));
      const std::string other = text::stem(pair.substr(pair.find('/') + 1));
      table.insert({{one, other}, {other, one}});
    }
    return table;
  }();
  return kTable;
}

Word word_of(std::string_view folded) {
  Word word{.text = std::string(folded)};
  static const text::Pattern kMeasure(R"(^\d[\d.]*[a-z]{1,4}$)");  // "2gb" and "3rd" are amounts.
  const bool one_character = text::count_characters(folded) == 1;
  text::for_each_term(folded, [&](const text::Term& term) {
    const bool whole = term.span == text::Span{0, folded.size()};
    const bool is_character = term.kind == text::TermKind::kCharacter;
    word.chinese = word.chinese || is_character;
    word.number = word.number || (whole && term.kind == text::TermKind::kNumber);
    word.code = word.code || (term.kind == text::TermKind::kCode && !kMeasure.found_in(folded));
    if (whole && !is_character && term.kind != text::TermKind::kPair) word.terms.clear();
    if ((!is_character || one_character) && (whole || term.text != "s")) word.terms.emplace_back(term.text);
  });
  return word;
}

}  // namespace

float Word::share_in(const text::TermSet& terms_of_text) const {
  float found = 0;
  for (const std::string& term : terms) {
    if (terms_of_text.contains(term)) {
      found += 1;
    } else if (chinese && text::count_characters(term) == 2) {
      for (const auto half : {text::first_characters(term, 1), text::last_characters(term, 1)}) {
        found += terms_of_text.contains(std::string(half)) ? 0.25F : 0;
      }
    }
  }
  return found / static_cast<float>(terms.size());
}

std::vector<Word> content_words(std::string_view question) {
  static const text::Pattern kSentenceStart(R"((?:^|[.?!]\s)[\s"“]*$)");
  static const text::Pattern kGrade("^[A-Z][级类档型区]");
  const std::string simplified = text::simplify(question);
  const bool in_chinese = text::language_of(question) == text::Language::kChinese;
  // With no word in lower case, as when it is typed in capitals, capitals mark nothing.
  static const text::Pattern kLowerCaseWord(R"(\b[a-z])");
  const bool in_title_case = !in_chinese && !kLowerCaseWord.found_in(question);
  std::vector<Word> found;
  std::string previous;  // The content word just before, folded.
  for (const text::Span span : text::words(simplified)) {
    std::string folded = text::fold(span.of(simplified));
    const bool grade = kGrade.found_in(std::string_view(simplified).substr(span.start));
    Word word = text::is_function_word(folded) && !grade ? Word() : word_of(folded);
    word.code = word.code || grade;
    if (word.terms.empty()) {
      previous.clear();
      continue;
    }
    const bool capital = simplified[span.start] >= 'A' && simplified[span.start] <= 'Z';
    const std::string_view before = text::last_characters(std::string_view(simplified).substr(0, span.start), 5);
    word.name = capital && (in_chinese || !kSentenceStart.found_in(before)) && !in_title_case;
    word.follows_word = !previous.empty();
    // The dictionary falls back to single characters in names and terms of art, such as 借|记|卡.
    const auto is_single = [](std::string_view part) { return part.size() == 3 && text::count_characters(part) == 1; };
    if (word.chinese && !word.number && is_single(folded) && is_single(previous)) word.terms = {previous + folded};
    previous = std::move(folded);
    if (!std::ranges::contains(found, word.terms, &Word::terms)) found.push_back(std::move(word));
  }
  return found;
}

float coverage(std::span<const Word> words, const text::TermSet& terms_of_text) {
  float found = 0;
  float all = 0;
  for (const Word& word : words) {
    const float weight = word.focus ? kFocusWeight : word.rarity;
    found += weight * word.share_in(terms_of_text);
    all += weight;
  }
  return all > 0 ? found / all : 0;
}

std::vector<Word> beyond_subject(std::span<const Word> words, std::string_view headings) {
  const text::TermSet subject = text::terms_of(headings);
  std::vector<Word> rest;
  std::ranges::copy_if(words, std::back_inserter(rest),
                       [&](const Word& word) { return !word.name && word.share_in(subject) < 1; });
  return rest.empty() ? std::vector(words.begin(), words.end()) : rest;
}

std::string phrase(std::span<const Word> words) {
  std::string joined;
  for (const Word& word : words)
    joined += (joined.empty() || (word.chinese && word.follows_word) ? "" : " ") + word.text;
  return joined;
}

bool has_opposite(std::span<const Word> words, const text::TermSet& sentence, const text::TermSet& passage) {
  for (const Word& word : words) {
    const std::string& term = word.terms.front();
    if (sentence.contains(term)) continue;
    for (auto [pair, end] = opposites().equal_range(term); pair != end; ++pair) {
      if (sentence.contains(pair->second)) return true;
    }
    if (passage.contains(term) || term.size() < 4) continue;
    for (const std::string prefix : {"un", "in", "im", "il", "non", "dis"}) {
      const bool bare_form =
          term.starts_with(prefix) && term.size() >= prefix.size() + 4 && sentence.contains(term.substr(prefix.size()));
      if (bare_form || sentence.contains(prefix + term)) return true;
    }
  }
  return false;
}

}  // namespace vouch::gate
