#include "judgement/guards/cues.hpp"

#include "base/text/pattern.hpp"
#include "base/text/script.hpp"

namespace vouch::guards {

using text::Pattern;

bool refers_back(std::string_view sentence) {
  static const Pattern kOpening(
      R"(^(?:it|its|this|these|that|those|they|their|he|she|his|her|such|however|but|otherwise|)"
      R"(in (?:this|that|such|these) cases?|if (?:so|not))\b|^(?:但|其|该|此|这|他|她|它|否则|上述|前款|前述))");
  return kOpening.found_in(sentence);
}

bool carries_on(std::string_view sentence) {
  static const Pattern kOpening(
      R"(^(?:however|but|except|unless|otherwise|provided|only|if|where|in (?:this|that|such|these) cases?|)"
      R"(note|then|next|after (?:that|this)|afterwards|beyond|above|second(?:ly)?|third(?:ly)?|finally|lastly)\b|)"
      R"(^(?:但|不过|然而|否则|除|如[果有未需遇因]?|若|其中|仅|只有|注|超[过出]|逾期|然后|随后|之后|其次|最后|再))");
  return kOpening.found_in(sentence);
}

bool makes_exception(std::string_view sentence) {
  if (sentence.contains("□")) return false;  // A form's "□ 不适用" is a box to tick.
  static const Pattern kWords(
      R"(\b(?:except|exceptions?|unless|exempt\w*|waive\w*|exclud\w*|however|instead|)"
      R"((?:not|only) (?:appl|cover|eligible|available|charged|payable|required)\w*|appl(?:y|ies) only|(?:does|do)n't apply)\b|)"
      R"(除外|除非|例外|不适用|仅适用|仅限|不包[括含]|不在此|不受.{0,12}限|免收|免除|豁免|减免|另有|^但)");
  return kWords.found_in(sentence);
}

bool sets_limit(std::string_view sentence) {
  static const Pattern kWords(
      R"(\b(?:only|must not|may not|cannot|at most|no more than)\b|不得|不予|仅|只[能限有]|最[多高长]不)");
  return kWords.found_in(sentence);
}

bool speaks_of_the_above(std::string_view sentence) {
  static const Pattern kWords(
      R"(\b(?:the above|above|foregoing|preceding|(?:this|these) (?:\w+ )?(?:rule|fee|limit|section|clause|charge)s?)\b|)"
      R"(上述|前款|前述|以上|本条|前两款)");
  return kWords.found_in(sentence);
}

bool has_negation(std::string_view text) {
  static const Pattern kNegation(
      R"(\b(?:not|no|never|none|neither|nor|cannot|without|nobody|nothing)\b|n't\b|[不没未无非勿]|禁止)");
  static const Pattern kYesOrNo(
      "是不是|能不能|可不可以|有没有|要不要|会不会|需不需要|用不用|行不行|算不算|不同|非常|未来|无线");
  std::string folded = text::fold(text);
  for (const text::Span span : kYesOrNo.find_all(folded))
    folded.replace(span.start, span.end - span.start, span.end - span.start, ' ');
  return kNegation.found_in(folded);
}

bool is_numbered(std::string_view item) {
  static const Pattern kBullet(R"(^\s*[-*+•·●○▪■◆])");
  return !kBullet.found_in(item);
}

}  // namespace vouch::guards
