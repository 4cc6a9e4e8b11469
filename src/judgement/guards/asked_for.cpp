#include "judgement/guards/asked_for.hpp"

#include <array>
#include <string>

#include "base/text/pattern.hpp"
#include "base/text/script.hpp"
#include "base/text/sentences.hpp"

namespace vouch::guards {
namespace {

using text::Pattern;

/// After a story, the question itself: the last sentence with a question mark.
std::string asking_part(std::string_view question) {
  std::string_view asking = question;
  for (const text::Span sentence : text::sentences(question)) {
    if (sentence.of(question).contains('?') || sentence.of(question).contains("？")) asking = sentence.of(question);
  }
  return text::fold(asking);
}

const std::string kNumber =
    R"((?:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|)"
    R"(sixty|seventy|eighty|ninety|hundreds?|thousands?|millions?|billions?|half|dozen)\b|[一二两三四五六七八九十百千万半]))";

const std::string kDuration =
    kNumber + R"([\w ,.()-]{0,16}\b(?:second|minute|hour|day|night|week|month|year|decade|centur)|)" +
    R"(\d\s?(?:h|hrs?|mins?|s)\b|\ban? (?:minute|hour|day|week|month|year|decade|century)\b|)" + kNumber +
    R"(\s?[个多余]{0,2}(?:工作|自然|营业|交易|日历)?(?:秒|分钟|小时|天|日|周|星期|月|季度|年|世纪)|)" +
    R"(immediate|instant|at once|real.time|(?:same|next) (?:\w+ )?day|until|permanent|indefinite|lifetime|)" +
    R"(立即|即时|实时|当[天日]|次日|永久|长期|终身|为止)";

}  // namespace

AskedFor asked_for(std::string_view question) {
  static const std::array<std::pair<AskedFor, Pattern>, 6> kWordings = {{
      {AskedFor::kMoney,
       Pattern(
           R"(\bhow much\b.*\b(?:cost|fee|charge|pay|price|fine)|\bhow much (?:is|are|for|money)\b|)"
           R"(\bwhat(?:'s| is| are| was)? the (?:[\w-]+ ){0,4}(?:cost|fee|charge|price)s?\b|\bwhat do(?:es)? .* cost|)"
           R"(\b(?:cost|fee|price)s?\??$|多少[钱元块]|[费价金][用格额]?(?:是|为|要|收|得|需要)?多少|多少.{0,3}费|怎么收费)")},
      {AskedFor::kDuration,
       Pattern(R"(\bhow (?:long|soon|quickly|fast)\b.*\b(?:take|last|for|keep|kept|wait|have|valid|)"
               R"(will|do|does|can|must|until)\b|\bhow many (?:\w+ )?(?:minute|hour|day|week|month|year)s|)"
               R"(多久|多长时间|(?:几|多少)个?(?:工作)?(?:天|小时|分钟)|几个(?:月|工作日))")},
      {AskedFor::kTime,
       Pattern(
           R"((?:^|, )when (?:is|are|was|were|did|does|do|will)\b|\b(?:what|which) (?:year|date|century|decade|time)\b|)"
           R"(什么时候|什么时间|何时|何年|哪一?[年天]|几点|几月|几号)")},
      {AskedFor::kNumber,
       Pattern(
           R"(\bhow (?:many|much|old|far|high|large|big|tall|heavy|long)\b|\bwhat (?:percent|rate)|)"
           R"(\bwhat(?:'s| is| was) the (?:[\w-]+ ){0,4}(?:rate|limit|number)\b|多少|几[个次张位名岁倍种]|多[大高重长远])")},
      {AskedFor::kSteps,
       Pattern(
           R"(\bhow (?:do|can|should|would) (?:i|we|you|one)\b|\bhow to\b|\bwhat (?:do|should|must) (?:i|we) do\b|)"
           R"(\b(?:steps?|procedure|process for|process to)\b|怎么(?:[^样]|$)|怎样|如何|咋|步骤|流程|手续(?:[^费]|$))")},
      {AskedFor::kYesOrNo,
       Pattern(R"((?:^|, )(?:is|are|am|was|were|do|does|did|can|could|will|would|should|may|must|have|has)\b|)"
               R"(吗|是否|能否|是不是|能不能|可不可以|有没有)")},
  }};
  const std::string asking = asking_part(question);
  for (const auto& [kind, wording] : kWordings) {
    if (wording.found_in(asking)) return kind;
  }
  return AskedFor::kAnything;
}

bool states(AskedFor kind, std::string_view text) {
  static const Pattern kMoney(
      R"([$£€¥]\s?\d|\b(?:usd|cny|rmb|eur|gbp|hkd|jpy|aud|cad|sgd|chf|inr)\b|)" + kNumber +
      R"(\s?(?:%|percent|per cent|dollar|pound|euro|yuan|cent|pence|p\b|[美港欧日]?[元币圆块]|折)|)"
      R"(\b(?:fee|cost|price|charge)[^:;]{0,20}: ?\d|[费价额][^:;]{0,8}: ?\d|)"
      R"(\bfree\b|\bno (?:\w+ ){0,2}(?:fee|charge|cost)|waived|nothing|免费|免收|不收|百分之|万分之|千分之)");
  static const Pattern kLength(kDuration);
  static const Pattern kTime(
      kDuration + R"(|\d{4}|\d(?:st|nd|rd|th|:\d\d| ?[ap]m| ?(?:bc|ad)\b)|\b\d{3}\b|\b(?:january|february|march|april|)"
                  R"(may|june|july|august|september|october|november|december|\w{3,6}day|century|when|after|before|)"
                  R"(during|once|since)\b|[年月日点时前后朝]|世纪)");
  static const Pattern kCount(kNumber + R"(|\b(?:no|none|unlimited|free|twice|once|single)\b|不限|免)");
  if (!is_figure(kind)) return true;
  const Pattern& figure = kind == AskedFor::kMoney      ? kMoney
                          : kind == AskedFor::kDuration ? kLength
                          : kind == AskedFor::kTime     ? kTime
                                                        : kCount;
  return figure.found_in(text::fold(text));
}

}  // namespace vouch::guards
