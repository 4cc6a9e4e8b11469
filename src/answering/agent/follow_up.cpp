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

/// A word that could be asked about any subject.
bool is_generic(std::string_view word) {
  static const Pattern kGeneric(
      R"(^(?:costs?|fees?|charges?d?|prices?|pay|free|long|takes?|times?|days?|limits?|rates?|deadline|often|soon|one|ones|else|)"
      R"(more|other|anything|works?|mean|meant|happens?|appl(?:y|ies)|steps?|process|required?|requirements?|conditions?|)"
      R"(exceptions?|allowed|possible|maximum|minimum|max|amount|documents|钱|多少钱|费|费用|手续|手续费|收费|收|价格|时间|长|多|)"
      R"(多长|天|几天|期限|限额|额度|利率|条件|要求|流程|步骤|材料|办|办理|申请|操作|例外|其他|别的|最多|最少|最高|最低|免费)$)");
  return kGeneric.found_in(word);
}

/// The words that say what a question is about.
std::vector<Span> specific_words(std::string_view question) {
  std::vector<Span> found = text::words(question);
  std::erase_if(found, [&](Span word) {
    const std::string folded = text::fold(word.of(question));
    return text::is_function_word(folded) || is_generic(folded);
  });
  return found;
}

/// In English words, of which one is about two Chinese characters.
std::size_t specific_length(std::string_view question) {
  std::size_t halves = 0;
  for (const Span word : specific_words(question)) {
    std::size_t at = word.start;
    halves += text::is_han(text::next_character(question, at)) ? text::count_characters(word.of(question)) : 2;
  }
  return (halves + 1) / 2;
}

/// X in "what about X?" or 那X呢？
std::optional<Span> new_subject(std::string_view question) {
  static const Pattern kEnglish(
      R"((?i)^(?:(?:ok|okay|and|so|then),? )*(?:(?:what|how) about|and|what if) (.+?)[\s?.!]*$)");
  static const Pattern kChinese(R"(^(?:那么|那)?[，,]?(?:如果是|要是|换成)?(.+?)(?:的话)?呢[？?。\s]*$)");
  static const Pattern kAsksSomethingElse(
      R"((?i)^(?:how|what|when|where|who|why|which|is|are|do|does|can|will|should)\b|, (?:how|what|can|do|is)\b|怎么|如何|什么|多少|多久|哪|几|谁|吗|是否)");
  auto found = kEnglish.find(question);
  if (!found) found = kChinese.find(question);
  if (!found || kAsksSomethingElse.found_in(found->of(question))) return {};
  const std::size_t length = specific_length(found->of(question));
  return length >= 1 && length <= 4 ? found : std::nullopt;
}

const Pattern& pronoun() {
  static const Pattern kPronoun(
      R"((?i)\b(it|them|they|(?:this|that|the same) one)\b|)"
      R"(\b(?:its|their|those|these|he|she|him|her|his)\b|\b(?:this|that)\b(?:\s+(?:cost|take|mean|apply|work|include|cover|be|is)|[\s?.!]*$)|)"
      R"(它们?|这个|那个|这些|那些|这种|这项|上述)");
  return kPronoun;
}

bool has_pronoun_with_no_noun_before(std::string_view question) {
  static const Pattern kEmptyIt(
      R"((?i)\b(?:is|was|would) it (?:be )?(?:possible|true|ok|okay|necessary|safe|allowed|legal)\b|\bit (?:cost|take)s? to\b)");
  const auto found = pronoun().find(question);
  return found && !kEmptyIt.found_in(question) && specific_length(question.substr(0, found->start)) <= 2 &&
         specific_length(question) <= 4;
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
std::string subject_of(std::string_view previous, std::string_view topic, bool keep_action) {
  std::vector<Span> words = specific_words(previous);
  const text::TermSet title = text::terms_of(topic);
  const auto in_title = [&](Span word) {
    return std::ranges::all_of(text::terms_of(word.of(previous)),
                               [&](const std::string& term) { return title.contains(term); });
  };
  if (!keep_action && std::ranges::any_of(words, in_title)) std::erase_if(words, std::not_fn(in_title));
  return join(previous, std::span(words).last(std::min(words.size(), kLongestSubject)));
}

std::string with_subject(std::string_view question, const std::string& subject) {
  static const Pattern kOpening(R"((?i)^(?:(?:and|so|then|ok|okay|also),? |那么|那[，,]|还有[，,])+)");
  static const Pattern kBareNa("^(那)[^个些种]");
  if (subject.empty()) return std::string(question);
  if (const auto opening = kOpening.find(question)) question.remove_prefix(opening->end);
  if (const auto opening = kBareNa.find(question)) question.remove_prefix(opening->end);
  static const Pattern kReplaceable(R"((?i)\b(?:it|them|they|(?:this|that|the same) one)\b|它们?)");
  if (const auto at = kReplaceable.find(question)) {
    return std::format("{}{}{}", question.substr(0, at->start), subject, question.substr(at->end));
  }
  return std::format("{}{}{}", subject, is_chinese(subject) ? "" : ": ", question);
}

/// "debit card" gives way to "credit cards", and 借记卡 to 信用卡, since they end alike. Anything else is added.
std::string with_new_subject(std::string_view previous, std::string_view subject) {
  const auto units = [](std::string_view text) {
    std::vector<Span> found;
    for (const Span word : specific_words(text)) {
      if (!is_chinese(word.of(text))) found.push_back(word);
      for (std::size_t at = word.start; at < word.end && is_chinese(word.of(text));) {
        const std::size_t start = at;
        text::next_character(text, at);
        found.push_back({start, at});
      }
    }
    return found;
  };
  const auto old_units = units(previous);
  const auto new_units = units(subject);
  const auto ending = text::terms_of(new_units.back().of(subject));
  for (std::size_t last = old_units.size(); last-- > 0 && new_units.size() > 1;) {
    if (text::terms_of(old_units[last].of(previous)) != ending) continue;
    std::size_t first = last;
    while (first > 0 && last - first + 1 < new_units.size() && old_units[first].start - old_units[first - 1].end <= 1)
      --first;
    return std::format("{}{}{}", previous.substr(0, old_units[first].start), join(subject, new_units),
                       previous.substr(old_units[last].end));
  }
  return std::format("{}{}{}", subject, is_chinese(subject) ? "，" : ": ", previous);
}

}  // namespace

Dependence dependence_of(std::string_view question) {
  static const Pattern kConnective(R"((?i)^(?:and|so|then|also)\b|^(?:那|还有|然后))");
  question = text::trim(question);
  if (new_subject(question)) return Dependence::kQuestion;
  const std::size_t length = specific_length(question);
  if (length == 0 || has_pronoun_with_no_noun_before(question)) return Dependence::kSubject;
  if (kConnective.found_in(question) && length <= 1) return Dependence::kSubject;
  return length <= (kConnective.found_in(question) ? 3 : 1) ? Dependence::kPerhaps : Dependence::kNone;
}

std::string stand_alone(std::string_view question, std::string_view previous, std::string_view topic) {
  if (dependence_of(question) == Dependence::kNone) return std::string(question);
  question = text::trim(question);
  if (const auto subject = new_subject(question)) return with_new_subject(previous, subject->of(question));
  return with_subject(question, subject_of(previous, topic, specific_length(question) == 0));
}

}  // namespace vouch::agent
