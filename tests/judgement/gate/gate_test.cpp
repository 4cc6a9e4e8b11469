#include "judgement/gate/confidence.hpp"
#include "judgement/gate/shipped_weights.hpp"
#include "support/results.hpp"

namespace vouch::gate {
namespace {

/// A passage of one sentence, which the encoders like as much as they can.
Signals signals_for(std::string_view question, std::string_view sentence) {
  return measure({.question = question,
                  .words = content_words(question),
                  .leader = {.keywords = 1, .similarity = 0.8F, .logit = 8, .rank = 11},
                  .passage = sentence,
                  .sentence = sentence,
                  .sentence_logit = 8,
                  .quotation = sentence,
                  .question_likeness = 0.8F,
                  .point_likeness = 0.6F});
}

TEST(Gate, VouchesForAPlainAnswer) {
  EXPECT_GT(confidence(signals_for("How much is a gold card?", "A gold card is $90.")), 0.9);
  EXPECT_GT(confidence(signals_for("金卡年费多少钱？", "金卡年费为90元。")), 0.9);
}

TEST(Gate, HighScoresCannotMakeUpForAMissingFigureCodeOrVariant) {
  const std::vector<std::array<const char*, 3>> cases{
      {"How much is a gold card?", "A gold card is issued for a fee.", "figure_missing"},
      {"What does E210 mean?", "E202 means a paper jam.", "code_missing"},
      {"S级供应商的评分标准", "A级供应商的评分标准为90分。", "code_missing"},
      {"What is the 7-year fixed rate?", "The 4-year fixed rate is 5.2%.", "variant_missing"},
      {"宽带错误769怎么办", "宽带错误678，请重启。", "variant_missing"}};
  for (const auto& [question, sentence, signal] : cases) {
    const Signals signals = signals_for(question, sentence);
    EXPECT_EQ(signals.at(signal), 1) << question;
    EXPECT_LT(confidence(signals), 0.7) << question;
  }
}

TEST(Gate, NoticesNamesNegationsAndOpposites) {
  EXPECT_EQ(signals_for("Can I fly to Peru?", "You can fly to Chile.").at("names_missing"), 1);
  EXPECT_EQ(signals_for("How long is paternity leave?", "Maternity leave is 26 weeks.").at("opposite_found"), 1);
  EXPECT_EQ(signals_for("Which fees are not refunded?", "Fees are refunded.").at("negation_missing"), 1);
  EXPECT_EQ(signals_for("年费能不能退？", "年费可以退。").at("negation_missing"), 0);
  EXPECT_EQ(signals_for("What is the minimum deposit?", "The maximum deposit is $9.").at("opposite_found"), 1);
  EXPECT_EQ(signals_for("境外取现的规定", "境内取现的规定如下。").at("opposite_found"), 1);
}

TEST(Gate, DoesNotHoldMissingWordsAgainstTheOtherLanguage) {
  const Signals signals = signals_for("How much is a gold card in Shanghai?", "金卡年费为90元。");
  EXPECT_FALSE(signals.contains("words_found"));
  EXPECT_FALSE(signals.contains("names_missing"));
  EXPECT_GT(confidence(signals), 0.75);
}

TEST(Gate, HasAWeightForEverySignalAndASignalForEveryWeight) {
  std::set<std::string> weighed;
  for (const Factor& factor : {kOnSubject, kAnswers}) {
    for (const Weight& weight : factor.weights) weighed.emplace(weight.signal);
  }
  std::set<std::string> measured;
  for (const auto& [name, value] : signals_for("A fee?", "A fee.")) measured.insert(name);
  EXPECT_EQ(weighed, measured);
}

TEST(Gate, SaysWhenOtherEncodersVoidItsCalibration) { EXPECT_EQ(calibration_for("some other models"), "none"); }

}  // namespace
}  // namespace vouch::gate
