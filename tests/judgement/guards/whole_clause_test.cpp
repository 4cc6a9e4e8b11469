#include "judgement/guards/whole_clause.hpp"

#include "support/results.hpp"

namespace vouch::guards {
namespace {

/// What is quoted when the answer is found at `words`, with " … " for each gap.
std::string quoted(std::string_view section, std::string_view words, std::string_view question = "What is the rule?") {
  const text::Span found{section.find(words), section.find(words) + words.size()};
  std::string all;
  for (const text::Span span : whole_clause(section, {&found, 1}, asked_for(question))) {
    all.append(all.empty() ? "" : " … ").append(span.of(section));
  }
  return all;
}

TEST(WholeClause, IsOnlyTheSentenceWhereNothingQualifiesIt) {
  EXPECT_EQ(quoted("We sell cards. A card costs $5. Branches open at nine.", "costs"), "A card costs $5.");
}

TEST(WholeClause, KeepsTheExceptionThatFollows) {
  EXPECT_EQ(quoted("补卡每张10元。\n但65岁以上客户除外。\n网点九点开门。", "10元"),
            "补卡每张10元。\n但65岁以上客户除外。");
  EXPECT_EQ(quoted("A card costs $5. Cards are blue. The fee is waived for students.", "$5"),
            "A card costs $5. … The fee is waived for students.");
}

TEST(WholeClause, KeepsAFarExceptionThatSpeaksOfTheAbove) {
  EXPECT_EQ(quoted("Cards cost $5. A b. C d. E f. G h. The above does not apply to staff.", "$5"),
            "Cards cost $5. … The above does not apply to staff.");
}

TEST(WholeClause, DoesNotLetAnExceptionSeemToSpeakOfTheWrongSentence) {
  const std::string section = "A card costs $5. Delivery costs $2. This is waived for students.";
  EXPECT_EQ(quoted(section, "$5"), section);
}

TEST(WholeClause, KeepsANextSentenceThatTakesItBackOrGivesAnotherFigure) {
  const std::string note = "A note is required. This is not needed for short absences.";
  EXPECT_EQ(quoted(note + " Ask early.", "required"), note);
  const std::string doors = "宿舍每天23:00关门。周五关门时间延长至24:00。";
  EXPECT_EQ(quoted(doors + "请勿喧哗。", "每天", "宿舍几点关门？"), doors);
}

TEST(WholeClause, LeavesAnotherParagraphsExceptionToIt) {
  EXPECT_EQ(quoted("E47 means overheating.\nThe warranty is two years. It does not cover toner.", "E47"),
            "E47 means overheating.");
}

TEST(WholeClause, GivesARemedyToldInProseOrUnderStepHeadings) {
  const std::string remedy = "E41 means a jam. Open the cover. Pull the sheet out.";
  EXPECT_EQ(quoted(remedy + "\nE47 means heat.", "E41", "How do I fix E41?"), remedy);
  const std::string steps = "Step 1: Install\nGet the client.\nStep 2: Sign in\nUse your badge.";
  EXPECT_EQ(quoted(steps, "client", "How do I set up the VPN?"), steps);
}

TEST(WholeClause, KeepsWhatAPronounRefersTo) {
  EXPECT_EQ(quoted("Hello all. We have a gold card. It costs $5.", "$5"), "We have a gold card. It costs $5.");
}

TEST(WholeClause, GivesAllTheStepsFromAnyOneOrFromTheirIntroduction) {
  const std::string steps = "To report a loss:\n1. Call us.\n2. Give your name.\n  - and your number\n3. Wait.";
  const std::string section = "Cards are blue.\n" + steps + "\nBranches open at nine.";
  for (const auto* found : {"report", "Give your", "Wait"})
    EXPECT_EQ(quoted(section, found, "How do I report a loss?"), steps);
}

TEST(WholeClause, GivesAStatutesItemsWithTheirArticle) {
  const std::string article = "有下列情形之一的，合同无效：\n（一）欺诈；\n（二）胁迫；\n（三）串通。";
  EXPECT_EQ(quoted(article + "\n本法由国务院解释。", "胁迫", "哪些情形合同无效？"), article);
}

TEST(WholeClause, TakesOneFigureFromAListWithItsIntroductionAndParent) {
  const std::string section = "Fees for members:\n- Gold\n  - Card: $5\n  - Letter: $1\n- Silver\n  - Card: $9";
  EXPECT_EQ(quoted(section, "$9", "How much is a silver card?"), "Fees for members: … - Silver\n  - Card: $9");
}

TEST(WholeClause, GivesARowWithTheNoteUnderItsTableAndNoOtherRow) {
  const std::string section = "Card: Gold | Fee: $9. Yearly\nCard: Youth | Fee: waived\nFees do not apply to staff.";
  EXPECT_EQ(quoted(section, "$9"), "Card: Gold | Fee: $9. Yearly … Fees do not apply to staff.");
}

TEST(AskedFor, IsReadFromTheWording) {
  const std::vector<std::pair<std::string, AskedFor>> cases{
      {"How much does a card cost?", AskedFor::kMoney}, {"补卡多少钱？", AskedFor::kMoney},
      {"How long does it take?", AskedFor::kDuration},  {"审批要几个工作日？", AskedFor::kDuration},
      {"When is payment due?", AskedFor::kTime},        {"可以带几个人？", AskedFor::kNumber},
      {"How do I cancel?", AskedFor::kSteps},           {"怎么挂失？", AskedFor::kSteps},
      {"I am 70. Can I apply?", AskedFor::kYesOrNo},    {"Who approves leave?", AskedFor::kAnything}};
  for (const auto& [question, kind] : cases) EXPECT_EQ(asked_for(question), kind) << question;
}

TEST(AskedFor, AFigureMustBeOfTheRightKind) {
  EXPECT_TRUE(states(AskedFor::kMoney, "补卡收取２０元"));
  EXPECT_TRUE(states(AskedFor::kMoney, "Delivery is free."));
  EXPECT_FALSE(states(AskedFor::kMoney, "A reasonable fee applies after 30 days."));
  EXPECT_TRUE(states(AskedFor::kDuration, "within five working days"));
  EXPECT_FALSE(states(AskedFor::kDuration, "It costs $5."));
}

}  // namespace
}  // namespace vouch::guards
