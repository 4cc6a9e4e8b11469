#include "answering/agent/messages.hpp"

#include <utility>

namespace vouch::agent {

std::string say(Message message, text::Language language) {
  const auto in = [&](const char* english, const char* chinese) {
    return language == text::Language::kChinese ? chinese : english;
  };
  switch (message) {
    case Message::kRunning:
      return in("This question is still being worked on.", "问题仍在处理中。");
    case Message::kEscalated:
      return in("I have passed your question to an expert, who will reply here.",
                "您的问题已转交专家，专家会在这里回复您。");
    case Message::kClarify:
      return in("What would you like to know about? Please name the product or the rule.",
                "请问您想了解什么？请说明具体的产品或规定。");
    case Message::kDeclined:
      return in("I answer questions from this organisation's documents. Ask me one whenever you like.",
                "我可以根据本机构的文档回答问题，欢迎随时提问。");
    case Message::kDegraded:
      return in(
          "I could not finish searching just now, so I do not know whether the documents answer this. Please ask "
          "again.",
          "暂时未能完成检索，无法确定文档中是否有答案，请稍后再试。");
    case Message::kFailed:
      return in("Something went wrong with this question. Please ask again.", "处理该问题时出错，请重新提问。");
    case Message::kWithheld:
      return in("This answer is no longer available. Please ask again.", "该回答已不可用，请重新提问。");
    case Message::kVectorsPending:
      return in("Some documents are still being indexed, and could be found only by keyword.",
                "部分文档仍在建立索引，目前只能通过关键词检索到。");
    case Message::kScanned:
      return in("The quotation was read from a scan, and may hold misread characters.",
                "引文由扫描件识别而来，可能有误识别的字符。");
    case Message::kJurisdiction:
      return in("The quotation is the rule for this jurisdiction: ", "引文适用的辖区：");
    case Message::kUncalibrated:
      return in("The confidence is not calibrated for the models in use.", "置信度未针对当前使用的模型校准。");
  }
  std::unreachable();
}

}  // namespace vouch::agent
