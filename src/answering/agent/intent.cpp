#include "answering/agent/intent.hpp"

#include "base/text/pattern.hpp"
#include "base/text/script.hpp"

namespace vouch::agent {

Intent intent_of(std::string_view message) {
  static const text::Pattern kSmallTalk(
      R"(^(?:(?:hi|hello|hey|good (?:morning|afternoon|evening|night)|thanks?|thank you|cheers|ok|okay|great|got it|)"
      R"(bye|goodbye|how are you|who are you|there|a lot|so much|very much|你好|您好|嗨|哈喽|在吗|早上好|下午好|晚上好|)"
      R"(谢谢[你您]?|多谢|感谢|好的|知道了|明白了|收到|再见|拜拜|你是谁)[啊呀啦了]?[^\pL\pN]*)+$)");
  static const text::Pattern kPerson(
      R"((?:^|\b(?:i|me|please)\b.{0,20})\b(?:talk|speak|chat) (?:to|with) (?:an? |the )?(?:real |live |actual )?)"
      R"((?:human|person|agent|expert|operator|representative|someone|somebody)\b|)"
      R"(\b(?:i (?:want|need)|give me|get me|(?:connect|transfer) me (?:to|with)) (?:an? )?(?:real |live |actual )?)"
      R"((?:human|person|agent|expert|operator|representative)(?: being| agent)?,?(?: please| now)?[.!]*$|)"
      R"(^(?:(?:real|live) )?(?:human|person|agent|operator)(?: agent)?,?(?: please)?[.!?]*$|)"
      R"(转接?(?:到|给)?(?:人工|真人|专家)(?:客服|服务|坐席)?(?:[\pP吧吗 ]|$)|)"
      R"((?:我要|我想|请|帮我|给我)(?:找|问|联系|咨询)?个?(?:人工|真人|专家)(?:客服|服务)?(?:[\pP吧 ]|$)|^(?:找)?(?:人工|真人)(?:客服|服务)?\pP*$)");
  const std::string folded = text::fold(text::trim(message));
  if (kSmallTalk.found_in(folded)) return Intent::kSmallTalk;
  return kPerson.found_in(folded) ? Intent::kWantsPerson : Intent::kQuestion;
}

}  // namespace vouch::agent
