#include "base/text/numerals.hpp"
#include "base/text/script.hpp"
#include "base/text/sentences.hpp"
#include "base/text/words.hpp"
#include "support/results.hpp"

namespace vouch::text {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::Not;

std::vector<std::string> sentences_of(std::string_view text) {
  std::vector<std::string> found;
  for (const Span span : sentences(text)) found.emplace_back(span.of(text));
  return found;
}

std::vector<std::string> keys_of(std::string_view question) {
  std::vector<std::string> found;
  for (const KeyTerm& term : key_terms(question)) found.push_back(term.text);
  return found;
}

TEST(Utf8, NamesWhatIsWrong) {
  EXPECT_TRUE(check_text("it", "年假 ok", 5));
  EXPECT_THAT(check_text("it", "ab\xff", 9), FailsWith(ErrorCode::kInvalid, "UTF-8 at byte 2"));
  EXPECT_THAT(check_text("it", "\xed\xa0\x80", 9), FailsWith(ErrorCode::kInvalid, "UTF-8"));
  EXPECT_THAT(check_text("it", std::string_view("a\0b", 3), 9), FailsWith(ErrorCode::kInvalid, "NUL"));
  EXPECT_THAT(check_text("it", "年假年假", 3), FailsWith(ErrorCode::kTooLarge, "3 characters"));
}

TEST(Utf8, CutsBetweenCharacters) {
  EXPECT_EQ(first_characters("年假a", 2), "年假");
  EXPECT_EQ(last_characters("a年假", 1), "假");
  EXPECT_EQ(trim("\u3000 年 假\n"), "年 假");
  EXPECT_EQ(trim(" \t"), "");
}

TEST(Terms, UnspacedChineseIsFoundByItsPairs) {
  EXPECT_THAT(terms_of("员工年假审批"), IsSupersetOf({"年假", "审批", "假"}));
}

TEST(Terms, TraditionalAndSimplifiedAreAlike) {
  EXPECT_EQ(terms_of("補辦借記卡的帳戶費用"), terms_of("补办借记卡的账户费用"));
}

TEST(Terms, FullWidthFormsAreAlike) { EXPECT_EQ(terms_of("型号ＡＢ－１２０"), terms_of("型号ab-120")); }

TEST(Terms, EnglishIsStemmed) { EXPECT_EQ(terms_of("Replacing cards"), terms_of("replaced card")); }

TEST(Terms, ACodeIsFoundWithOrWithoutItsHyphen) {
  for (const auto* written : {"XR-200", "xr200", "型号XR-200型", "XR_200"}) {
    EXPECT_THAT(terms_of(written), IsSupersetOf({"xr200", "xr", "200"})) << written;
  }
}

TEST(Terms, ANumberIsTheSameHoweverItIsWritten) {
  for (const auto* written : {"12,000", "12000.00", "一万二千元", "一万二", "１２０００"}) {
    EXPECT_THAT(terms_of(written), Contains("12000")) << written;
  }
  EXPECT_THAT(terms_of("第十二条"), Contains("12"));
  EXPECT_THAT(terms_of("thirty days at 3.45%"), IsSupersetOf({"30", "3.45"}));
  EXPECT_THAT(terms_of("1,2"), Not(Contains("12")));
}

TEST(Numerals, ReadsChineseOnes) {
  EXPECT_EQ(chinese_numeral(U"一百零五"), 105);
  EXPECT_EQ(chinese_numeral(U"二〇二四"), 2024);
  EXPECT_EQ(chinese_numeral(U"两亿三千万"), 230'000'000);
  EXPECT_EQ(chinese_numeral(U"十五"), 15);
  for (const auto* word : {U"一", U"万一", U"千万", U"三四"}) EXPECT_EQ(chinese_numeral(word), std::nullopt);
}

TEST(KeyTerms, LeaveOutWhatOnlyHoldsTheQuestionTogether) {
  EXPECT_THAT(keys_of("What is the bank's overdraft fee, please?"), ElementsAre("bank", "overdraft", "fee"));
  EXPECT_THAT(keys_of("请问怎么挂失？"), ElementsAre("挂", "失", "挂失"));
}

TEST(Language, IsNotChangedByANameOrACode) {
  EXPECT_EQ(language_of("VPN Pro 怎么开通"), Language::kChinese);
  EXPECT_EQ(language_of("What does 年假 mean for staff?"), Language::kEnglish);
}

TEST(Sentences, EndAtFullStopsOfBothLanguagesAndAtLines) {
  EXPECT_THAT(sentences_of("每张10元。但老人免收！\nIt costs 3.5%. Ask us"),
              ElementsAre("每张10元。", "但老人免收！", "It costs 3.5%.", "Ask us"));
}

TEST(Sentences, DoNotEndAtAbbreviationsOrListNumbers) {
  EXPECT_THAT(sentences_of("1. Ask Dr. Lee in the U.S. Office. Then wait."),
              ElementsAre("1. Ask Dr. Lee in the U.S. Office.", "Then wait."));
}

TEST(ListItems, AreKnownByTheirMarkers) {
  for (const auto* line : {"- a", "  2. b", "（三）丙", "1、甲", "(iv) c", "① 甲", "Step 2: go"})
    EXPECT_TRUE(is_list_item(line)) << line;
  for (const auto* line : {"3.45% a year", "-5 degrees", "2024 rules", "一般情况"})
    EXPECT_FALSE(is_list_item(line)) << line;
}

}  // namespace
}  // namespace vouch::text
