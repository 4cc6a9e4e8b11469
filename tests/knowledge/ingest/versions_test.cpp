#include "knowledge/ingest/versions.hpp"

#include "knowledge/formats/extract.hpp"
#include "knowledge/library/decisions.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"
#include "support/shelf.hpp"

namespace vouch::ingest {
namespace {

struct Sample {
  std::string markdown;
  std::string file;
};

Sample titled(const std::string& title, const std::string& text = "Text.") { return {"# " + title + "\n\n" + text}; }
Sample named(const std::string& file) { return {"Text.", file}; }

Signs signs(const Sample& sample) {
  return signs_in(must(formats::extract("a.md", sample.markdown)).documents.at(0), sample.file);
}

bool replaces(const Sample& newer, const Sample& older) {
  return library::why_it_replaces({signs(newer).clues}, {signs(older).clues}).has_value();
}

TEST(Versions, AreFoundInTheRightOrder) {
  const std::vector<std::pair<Sample, Sample>> older_and_newer{
      {titled("差旅管理办法2021"), titled("差旅管理办法2024修订")},
      {titled("差旅管理办法"), titled("差旅管理办法（2024年修订）")},
      {titled("差旅管理暂行办法"), titled("差旅管理办法")},
      {titled("差旅管理办法（试行）"), titled("差旅管理辦法（第二版）")},
      {titled("产品目录（2023版）"), titled("产品目录（2024版）")},
      {titled("差旅办法", "财发〔2021〕3号"), titled("差旅办法", "财发〔2024〕1号")},
      {titled("Travel Policy 2023"), titled("2024 Travel Policy")},
      {titled("Onboarding"), titled("Onboarding v2")},
      {titled("Onboarding (Version 1.9)"), titled("Onboarding, version 1.10")},
      {titled("Staff Handbook", "Version 3"), titled("Staff Handbook", "Version 4")},
      {named("/a/办法2021.txt"), named("/a/办法2024修订.txt")},
      {named("/old/travel-policy_2024-01-15.txt"), named("/new/travel-policy_2024-06-01_final.txt")},
      {titled("出差管理规定"), titled("差旅办法", "本办法自2024年5月1日起施行，原《出差管理规定》同时废止。")},
      {titled("关于出差的通知", "财发〔2021〕3号"), titled("差旅办法", "财发[2021]3号文件同时废止。")},
      {titled("出差管理规定"), titled("清理通知", "下列文件同时废止：\n\n1. 《用车规定》\n2. 《出差管理规定》")},
      {titled("Expenses Procedure"),
       titled("Travel Policy", "This policy replaces the Expenses Procedure dated 2021.")},
  };
  for (const auto& [older, newer] : older_and_newer) {
    EXPECT_TRUE(replaces(newer, older)) << newer.markdown << newer.file;
    EXPECT_FALSE(replaces(older, newer)) << newer.markdown << newer.file;
  }
}

TEST(Versions, AreNotSeenInSiblings) {
  const std::vector<std::pair<Sample, Sample>> siblings{
      {titled("Annual Report 2023"), titled("Annual Report 2024")},
      {titled("Annual Report 2023 (revised)"), titled("Annual Report 2024 (revised)")},
      {titled("2023年度考核办法"), titled("2024年度考核办法")},
      {titled("2023年工作总结"), titled("2024年工作总结")},
      {titled("著作权法实施条例第九条"), titled("著作权法实施条例第十条")},
      {titled("Staff Handbook Part 1"), titled("Staff Handbook Part 2")},
      {titled("Finance Act 2019"), titled("Finance Act 2020")},
      {titled("V6 engine"), titled("V8 engine")},
      {titled("Travel Policy"), titled("Travel Policy")},
      {titled("Travel Policy 2023"), titled("Leave Policy 2024")},
      {named("/a/minutes-2024-01-15.txt"), named("/a/minutes-2024-02-15.txt")},
      {named("/hr/policy-2023.txt"), named("/it/policy-2024.txt")},
      {titled("出差管理规定"), titled("差旅办法", "《出差管理规定》第五条同时废止。")},
      {titled("出差管理规定"), titled("差旅办法", "《出差管理规定》中与本办法不一致的条款同时废止。")},
      {titled("公司章程"), titled("差旅办法", "根据《公司章程》，原《出差管理规定》同时废止。")},
      {titled("停车办法"), titled("通知", "《停车办法》第五条自2025年1月1日起废止。")},
      {titled("停车办法"), titled("通知", "《停车办法》规定的夜间收费自2025年1月1日起停止执行。")},
      {titled("停车办法"), titled("通知", "《停车办法》废止后，另行通知。")},
      {titled("Gym Policy"), titled("Notice", "Section 4 of the Gym Policy is repealed.")},
      {titled("Gym Policy"), titled("Notice", "If the Gym Policy is repealed, fees are refunded.")},
      {titled("Gym Policy"), titled("Notice", "The Gym Policy is withdrawn for contractors.")},
      {titled("出差管理规定2023"), titled("差旅办法", "《出差管理规定（2019）》同时废止。")},
      {titled("Expenses Procedure"),
       titled("Travel Policy", "This policy replaces section 4 of the Expenses Procedure.")},
  };
  for (const auto& [one, other] : siblings) {
    EXPECT_FALSE(replaces(other, one) || replaces(one, other)) << other.markdown << other.file;
  }
}

TEST(Versions, EndWithANoticeOfRepealOnItsDay) {
  const std::vector<std::pair<std::string, std::string>> notices{
      {"经研究决定，《停车办法》自2025年1月1日起废止。", "2025-01-01"},
      {"《用车办法》自2024年1月1日起废止，《停车办法》自2025年1月1日起予以废止。", "2025-01-01"},
      {"决定自2025年1月1日起废止《停车办法》。", "2025-01-01"},
      {"下列文件自2025年1月1日起废止：\n\n1. 《用车规定》\n2. 《停车办法》", "2025-01-01"},
      {"《停车办法》自本通知发布之日起废止。", ""},
      {"公司于2019年7月1日发布的《停车办法》同时废止。", ""},
      {"自2019年7月1日起施行的《停车办法》同时废止。", ""},
      {"自2025年1月1日起，《停车办法》废止。", "2025-01-01"},
      {"The Gym Policy is repealed.", ""},
      {"The Taxi Policy is repealed. The Gym Policy is withdrawn with effect from 1 March 2027.", "2027-03-01"},
  };
  for (const auto& [text, day] : notices) {
    const Sample older = titled(text.contains("Gym") ? "Gym Policy" : "停车办法");
    const Sample notice = titled("Notice", text);
    EXPECT_TRUE(replaces(notice, older)) << text;
    const auto stated = library::day_of_repeal({signs(notice).clues}, {signs(older).clues});
    EXPECT_EQ(stated.transform(format_date).value_or(""), day) << text;
  }
}

class Repeals : public DatabaseTest {};

TEST_P(Repeals, KeepTheirOwnDayThroughADecisionAndAnEdit) {
  WordCounter counter;
  HashingEmbedder embedder;
  Shelf shelf{database(), counter, embedder};
  shelf.add("gym.md", "# Gym Policy\n\nA fee.");
  shelf.add("draft.md", "# Gym Policy (draft)\n\nText.");
  const std::string notice = "# Notice\n\nThe Gym Policy is withdrawn with effect from 1 March 2031.";
  shelf.add("notice.md", notice);
  EXPECT_THAT(must(library::proposed_successors(database(), "draft.md")), testing::IsEmpty());
  EXPECT_EQ(must(library::proposed_successors(database(), "gym.md")).at(0).starts_on, day("2031-03-01"));

  must(library::decide(database(), {}, {"ada", shelf.today}));
  shelf.add("notice.md", notice + " Lockers close too.");
  EXPECT_THAT(shelf.documents_with("fee", {.as_of = day("2031-02-28")}), testing::ElementsAre("gym.md@1"));
  EXPECT_THAT(shelf.documents_with("fee", {.as_of = day("2031-03-01")}), testing::IsEmpty());
}

VOUCH_ON_BOTH_DATABASES(Repeals);

TEST(Drafts, AreNotMeantByTheRepealOfAnotherEdition) {
  const Signs newer = signs(titled("差旅办法（2024修订）", "《差旅办法》（财发〔2021〕3号）同时废止。"));
  const Signs draft = signs(titled("差旅办法（征求意见稿）"));
  EXPECT_FALSE(library::why_it_replaces({newer.clues}, {.clues = draft.clues, .draft = draft.draft}));
  EXPECT_TRUE(library::why_it_replaces({newer.clues}, {signs(titled("差旅办法", "财发〔2021〕3号")).clues}));
}

TEST(Drafts, AreToldFromDocumentsAboutDrafts) {
  for (const Sample& draft :
       {titled("差旅办法（征求意见稿）"), titled("差旅辦法草案"), titled("差旅办法", "（送审稿）"),
        titled("DRAFT Parking"), titled("Parking (draft)"), titled("Draft Travel Policy"),
        titled("Parking", "Status: Draft"), titled("Parking", "DRAFT - not for distribution"),
        named("/a/travel-policy_draft.txt"), Sample{"---\ndraft: true\n---\nText."}}) {
    EXPECT_TRUE(signs(draft).draft) << draft.markdown << draft.file;
  }
  for (const Sample& settled : {titled("2005 NBA draft"), titled("BANK DRAFT FEES"), titled("Draft beer"),
                                titled("立法法", "法律草案应当征求意见。"), titled("Overdraft Policy"),
                                titled("Fees", "Draft fees are 5 euros."), named("/a/bank-draft.txt")}) {
    EXPECT_FALSE(signs(settled).draft) << settled.markdown << settled.file;
  }
}

}  // namespace
}  // namespace vouch::ingest
