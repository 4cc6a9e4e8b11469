#include "base/text/words.hpp"

#include <unicode/uchar.h>

#include <memory>
#include <ranges>

#include "base/text/icu.hpp"
#include "base/text/script.hpp"

namespace vouch::text {
namespace {

constexpr std::string_view kFunctionWords =
    "a an the of to in on at for by with from as into about and or but so then than if also just really still "
    "is are was were be been being am do does did doing have has had having can could should would will shall may "
    "might must i me my mine we our you your he him his she her it its they them their this that these those there "
    "here what which who whom whose when where why how many much any some please tell know want like need get got make "
    "hi hello hey thanks thank ok okay s t d m ll re ve i'm i've i'd i'll it's what's that's there's how's who's "
    "where's we're you're not no don't doesn't didn't isn't aren't wasn't weren't can't won't haven't hasn't "
    "的 了 是 在 和 与 及 或 吗 呢 吧 啊 呀 么 嘛 哈 哦 我 你 您 他 她 它 我们 你们 他们 它们 我的 你的 他的 她的 它的 "
    "这 那 这个 那个 这些 那些 这样 那么 这种 什么 什么样 啥 怎么 怎样 怎么样 怎么办 咋 如何 为什么 为何 哪 哪个 哪些 "
    "哪里 哪儿 哪一 哪位 在哪 在哪里 谁 是谁 多少 多久 几 几个 是否 是不是 能否 能不能 可不可以 有没有 可以 能 会 要 "
    "想 "
    "需要 应该 有 请 请问 一下 你好 您好 谢谢 还 就 都 也 又 把 被 给 个 的话 如果 知道 告诉 时候 我想 我要 还能 "
    "有什么 "
    "有多少 是在 的是";

}  // namespace

std::vector<Span> words(std::string_view text) {
  thread_local const std::unique_ptr<icu::BreakIterator> kBoundaries(icu_call(
      [](UErrorCode& status) { return icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status); }));
  std::vector<Span> found = cut(*kBoundaries, text);
  std::erase_if(found,
                [&](Span piece) { return u_isalnum(static_cast<UChar32>(next_character(text, piece.start))) == 0; });
  return found;
}

bool is_function_word(std::string_view word) {
  static const auto kWords = kFunctionWords | std::views::split(' ') |
                             std::views::transform([](auto part) { return std::string_view(part); }) |
                             std::ranges::to<std::unordered_set>();
  return kWords.contains(word);
}

std::vector<KeyTerm> key_terms(std::string_view question) {
  const std::string folded = fold(question);
  constexpr int kFunctionWord = -1;
  std::vector<int> word_at(folded.size());
  int number = 0;
  for (Span word : words(folded)) {
    const bool function_word = is_function_word(word.of(folded));
    for (std::size_t at = word.start; at < word.end; ++at) word_at[at] = function_word ? kFunctionWord : number;
    if (word.of(folded).ends_with("'s")) word_at[word.end - 1] = kFunctionWord;
    ++number;
  }
  std::vector<KeyTerm> terms;
  TermSet seen;
  for_each_term(folded, [&](const Term& term) {
    const int first = word_at[term.span.start];
    const int last = word_at[term.span.end - 1];
    const bool empty = term.kind != TermKind::kCode && (first == kFunctionWord || last == kFunctionWord);
    if (empty || !seen.emplace(term.text).second) return;
    terms.push_back({std::string(term.text), term.kind, term.kind == TermKind::kPair && first != last});
  });
  return terms;
}

}  // namespace vouch::text
