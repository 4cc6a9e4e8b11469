#include "answering/agent/follow_up.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "base/text/pattern.hpp"
#include "base/text/script.hpp"
#include "base/text/words.hpp"

namespace vouch::agent {
namespace {

using text::Pattern;
using text::Span;

constexpr std::size_t kLongestSubject = 10;  // Words.

bool is_chinese(std::string_view text) { return text::language_of(text) == text::Language::kChinese; }

std::string replaced(std::string_view text, Span old, std::string_view with) {
  return std::format("{}{}{}", text.substr(0, old.start), with, text.substr(old.end));
}

/// A word that could be asked about any subject.
bool is_generic(std::string_view word) {
  static const Pattern kGeneric(
      R"(^(?:costs?|fees?|charges?d?|prices?|pay|free|long|takes?|times?|days?|limits?|rates?|deadline|often|soon|one|ones|else|)"
      R"(more|other|another|anything|instead|during|works?|mean|meant|happens?|appl(?:y|ies)|steps?|process|required?|requirements?|conditions?|)"
      R"(exceptions?|allowed|possible|maximum|minimum|max|amount|documents|钱|多少钱|费|费用|手续|手续费|收费|收|价格|时间|长|多|内|)"
      R"(多长|天|几天|期限|限额|额度|利率|条件|要求|流程|步骤|材料|办|办理|申请|操作|例外|其他|别的|最多|最少|最高|最低|免费)$)");
  return kGeneric.found_in(word);
}

/// The words that say what a question is about. A code such as QB-400 is one.
std::vector<Span> specific_words(std::string_view question) {
  static const Pattern kInitials("^[A-Z]{2,}$");
  std::vector<Span> found;
  for (const Span word : text::words(question)) {
    const std::string folded = text::fold(word.of(question));
    const std::string_view gap = found.empty() ? " " : question.substr(found.back().end, word.start - found.back().end);
    // The dictionary cuts 补办 in two, and 办 alone is generic.
    const bool second_half = gap.empty() && is_generic(folded) &&
                             text::count_characters(found.back().of(question)) == 1 &&
                             text::count_characters(folded) == 1;
    if (gap == "-" || second_half) {
      found.back().end = word.end;
    } else if (kInitials.found_in(word.of(question)) || (!text::is_function_word(folded) && !is_generic(folded))) {
      found.push_back(word);
    }
  }
  return found;
}

/// Those words, with Chinese ones cut into characters.
std::vector<Span> specific_units(std::string_view question) {
  std::vector<Span> found;
  for (const Span word : specific_words(question)) {
    if (!is_chinese(word.of(question))) {
      found.push_back(word);
      continue;
    }
    for (std::size_t at = word.start, start = at; at < word.end; start = at) {
      text::next_character(question, at);
      found.push_back({start, at});
    }
  }
  return found;
}

/// In English words, of which one is about two Chinese characters.
std::size_t specific_length(std::string_view question) {
  std::size_t halves = 0;
  for (const Span unit : specific_units(question)) halves += is_chinese(unit.of(question)) ? 1 : 2;
  return (halves + 1) / 2;
}

/// X in "what about X?" or 那X呢？
std::optional<Span> new_subject(std::string_view question) {
  static const Pattern kEnglish(
      R"((?i)^(?:(?:ok|okay|and|so|then),? )*(?:(?:what|how) about|and|what if) (.+?)[\s?.!]*$)");
  static const Pattern kChinese(R"(^(?:那么|那)?[，,]?(?:换成|換成)?(.+?)(?:的话|的話)?呢[？?。\s]*$)");
  static const Pattern kAsksSomethingElse(
      R"((?i)^(?:how|what|when|where|who|why|which|is|are|do|does|can|will|should)\b|, (?:how|what|can|do|is)\b|怎[么麼]|如何|什[么麼]|多少|多久|哪|[几幾谁誰吗嗎]|是否)");
  auto found = kEnglish.find(question);
  if (!found) found = kChinese.find(question);
  if (!found || kAsksSomethingElse.found_in(found->of(question))) return {};
  const std::size_t length = specific_length(found->of(question));
  return length >= 1 && length <= 4 ? found : std::nullopt;
}

const std::string kReplaceablePronoun =
    R"(\b(?:[Ii]t|[Tt]hem|[Tt]hey|(?:[Tt]his|[Tt]hat|the same) one)\b|[它牠][们們]?)";

bool has_pronoun_with_no_noun_before(std::string_view question) {
  static const Pattern kPronoun(
      kReplaceablePronoun +
      R"(|(?i:\b(?:its|their|those|these|he|she|him|her|his)\b|)"
      R"(\b(?:this|that)\b(?:\s+(?:cost|take|mean|apply|work|include|cover|be|is)|[\s?.!]*$))|[这這那][个個些种種项項]|上述)");
  static const Pattern kEmptyIt(
      R"((?i)\b(?:is|was|would) it (?:be )?(?:possible|true|ok|okay|necessary|safe|allowed|legal)\b|\bit (?:cost|take)s? to\b)");
  const auto found = kPronoun.find(question);
  return found && !kEmptyIt.found_in(question) && specific_length(question.substr(0, found->start)) <= 2 &&
         specific_length(question) <= 4;
}

bool opens_with_connective(std::string_view question) {
  static const Pattern kConnective(R"((?i)^(?:and|so|then|also)\b|^(?:那|[还還]有|然[后後]))");
  return kConnective.found_in(question);
}

bool surely_follows_up(std::string_view question) {
  return specific_length(question) <= (opens_with_connective(question) ? 1 : 0) ||
         has_pronoun_with_no_noun_before(question);
}

/// The text of these words, with a space wherever they did not touch.
std::string join(std::string_view source, std::span<const Span> words) {
  std::string joined;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0 && words[i - 1].end != words[i].start && !is_chinese(source)) joined += ' ';
    joined += words[i].of(source);
  }
  return joined;
}

/// If the new question has a verb of its own, the old one's must not come along: of "replace a debit card", only
/// "debit card" is kept for "how do I cancel it?", and all of it for "how long does it take?".
std::string subject_of(const Previous& previous, bool keep_action) {
  std::vector<Span> words = specific_words(previous.question);
  const text::TermSet title = text::terms_of(previous.topic);
  const auto in_title = [&](Span word) {
    return std::ranges::all_of(text::terms_of(word.of(previous.question)),
                               [&](const std::string& term) { return title.contains(term); });
  };
  if (!keep_action && std::ranges::any_of(words, in_title)) std::erase_if(words, std::not_fn(in_title));
  return join(previous.question, std::span(words).last(std::min(words.size(), kLongestSubject)));
}

std::string with_subject(std::string_view question, const std::string& subject) {
  static const Pattern kOpening(R"((?i)^((?:(?:and|so|then|ok|okay|also),? |那[么麼，,]|还有[，,])+|那)[^个個些种種])");
  static const Pattern kPronoun(kReplaceablePronoun);
  if (subject.empty()) return std::string(question);
  if (const auto opening = kOpening.find(question)) question.remove_prefix(opening->end);
  if (const auto pronoun = kPronoun.find(question)) return replaced(question, *pronoun, subject);
  return std::format("{}{}{}", subject, is_chinese(subject) ? "" : ": ", question);
}

/// "debit card" for "credit cards", and 借记卡 for 信用卡, since they end alike.
std::optional<Span> ending_alike(std::string_view previous, std::string_view subject) {
  const auto old_units = specific_units(previous);
  const auto new_units = specific_units(subject);
  const auto ending = text::terms_of(new_units.back().of(subject));
  for (std::size_t last = old_units.size(); last-- > 0 && new_units.size() > 1;) {
    if (text::terms_of(old_units[last].of(previous)) != ending) continue;
    std::size_t first = last;
    while (first > 0 && last - first + 1 < new_units.size() && old_units[first].start - old_units[first - 1].end <= 1)
      --first;
    return Span{old_units[first].start, old_units[last].end};
  }
  return {};
}

/// The new subject takes the place of one that ends alike. Failing that, it replaces the rarest word, or is added as a
/// further condition; "for students" suggests the second.
Standalone with_new_subject(const Previous& previous, std::string_view subject) {
  static const Pattern kCondition(
      R"((?i)^(?:for|in|at|on|with|without|if|when|after|before|during|I|my)\b|^(?:如果|要是|在))");
  const std::string focus = join(subject, specific_words(subject));
  if (const auto old = ending_alike(previous.question, subject))
    return {.question = replaced(previous.question, *old, focus), .focus = focus};
  if (const auto units = specific_units(previous.question); subject.ends_with("的") && !units.empty()) {
    // 核心的呢 leaves out the noun, and replaces what qualifies it at the start.
    const Span old{units.front().start, units[std::min(units.size(), specific_units(subject).size()) - 1].end};
    return {.question = replaced(previous.question, old, focus), .focus = focus};
  }
  Standalone result{
      .question = std::format("{}{}{}", subject, is_chinese(previous.question) ? "，" : ": ", previous.question),
      .focus = focus};
  const std::vector<Span> words = specific_words(previous.question);
  if (words.empty()) return result;
  const Span rarest = std::ranges::max(words | std::views::reverse, {},
                                       [&](Span word) { return previous.rarity(word.of(previous.question)); });
  result.otherwise = replaced(previous.question, rarest, focus);
  if (!kCondition.found_in(subject)) std::swap(result.question, result.otherwise);
  return result;
}

}  // namespace

bool may_follow_up(std::string_view question) {
  return new_subject(question) || surely_follows_up(question) ||
         specific_length(question) <= (opens_with_connective(question) ? 3 : 1);
}

Standalone stand_alone(std::string_view question, const Previous& previous) {
  if (!may_follow_up(question)) return {.question = std::string(question)};
  if (const auto subject = new_subject(question)) return with_new_subject(previous, subject->of(question));
  Standalone result{.question = with_subject(question, subject_of(previous, specific_length(question) == 0))};
  if (!surely_follows_up(question) && result.question != question)
    result.otherwise = question;  // It may be a new subject.
  return result;
}

}  // namespace vouch::agent
