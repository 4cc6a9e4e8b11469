#include "knowledge/ingest/own_words.hpp"

#include "knowledge/formats/extract.hpp"
#include "support/results.hpp"

namespace vouch::ingest {
namespace {

/// "first..last", with a side left empty where the text gives none.
std::string validity(const std::string& markdown) {
  const library::Labels dates = validity_in(must(formats::extract("a.md", markdown)).documents.at(0));
  return dates.valid_from.transform(format_date).value_or("") + ".." +
         dates.valid_until.transform(format_date).value_or("");
}

TEST(OwnWords, DateTheWholeDocument) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"第二十条 本办法自2024年5月1日起施行。", "2024-05-01.."},
      {"本辦法自二〇二四年十二月三十一日起施行。", "2024-12-31.."},
      {"五、本通知自 ２０２４ 年 ５ 月 １ 日起执行，原规定同时废止。", "2024-05-01.."},
      {"本规定由人事部解释。本规定自二○二四年一月十日起生效。", "2024-01-10.."},
      {"本办法经董事会审议通过，自2024年5月1日起实施。", "2024-05-01.."},
      {"本办法自2024年5月1日起施行，有效期至2026年4月30日。", "2024-05-01..2026-04-30"},
      {"本办法自2024年5月1日起施行，有效期五年。", "2024-05-01..2029-04-30"},
      {"本通知有效期自2024年5月1日至2024年12月31日。", "2024-05-01..2024-12-31"},
      {"本办法自发布之日起施行，有效期至2025年6月30日。", "..2025-06-30"},
      {"本办法自2024年5月1日起施行，其中第五条自2025年1月1日起施行。", "2024-05-01.."},
      {"# 差旅办法\n\n生效日期：2024-05-01\n\n## 总则\n\n正文。", "2024-05-01.."},
      {"This policy takes effect on 1 May 2024.", "2024-05-01.."},
      {"Scope is global. This Travel Expense Policy is effective as of Sept. 3rd, 2024.", "2024-09-03.."},
      {"These rules come into force on 13/05/2024 and expire on 31 December 2025.", "2024-05-13..2025-12-31"},
      {"# Fees\n\nThe following fees take effect on 1 February 2027.\n\nA wire is $45.", "2027-02-01.."},
      {"Dear customers,\n\nFrom 1 February 2027, the following rates apply:\n\nA wire is $45.", "2027-02-01.."},
      {"# 收费标准\n\n各部门：\n\n自2027年2月1日起执行以下标准：\n\n每笔8元。", "2027-02-01.."},
      {"# Welcome\n\nThis offer is valid until 31 December 2025.\n\nCashback is $200.", "..2025-12-31"},
      {"# Spring Promotion\n\nCashback is $200.\n\nThis promotion ends on 31 May 2025.", "..2025-05-31"},
      {"# 开户优惠活动\n\n返现200元。\n\n本活动有效期至2025年12月31日。", "..2025-12-31"},
      {"This price list is valid until 31 December 2025.", "..2025-12-31"},
      {"本办法已于2025年1月1日废止。", "..2024-12-31"},
      {"This policy was withdrawn on 1 January 2025.", "..2024-12-31"},
      {"This notice is valid until March 31, 2025.", "..2025-03-31"},
      {"# Travel\n\n**Effective date:** May 1, 2024\n\nValid until: 2025-04-30\n\n## Fares\n\nText.",
       "2024-05-01..2025-04-30"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(validity(text), expected) << text;
}

TEST(OwnWords, GiveNothingForAClauseAnotherDocumentOrADoubtfulDate) {
  for (const char* text : {
           "本办法第五条自2024年5月1日起施行。",
           "本条自2024年5月1日起施行。",
           "新的利率自2024年5月1日起执行。",
           "《差旅办法》自2024年5月1日起施行。",
           "将第十条修改为：“本办法自2024年5月1日起施行。”",
           "根据本办法发放的证件有效期至2025年6月30日。",
           "本办法自2024年2月30日起施行。",
           "本办法自2024年5月1日起施行。\n\n附件\n\n本细则自2023年1月1日起施行。",
           "This policy takes effect on 01/05/2024.",
           "Section 4 of this policy takes effect on 1 May 2024.",
           "This part of the policy takes effect on 1 May 2024.",
           "A wire is $30.\n\nThe following fees take effect on 1 February 2027.",
           "# 收费\n\n每笔5元。\n\n自2027年2月1日起执行以下标准：",
           "自2026年2月1日起执行以下标准：\n\n每笔5元。\n\n自2027年2月1日起执行以下标准：\n\n每笔8元。",
           "# Cards\n\nThe fee is $5.\n\nCashback is $200. This offer is valid until 31 December 2025.",
           "本办法第五条自2025年1月1日起废止。",
           "This fee takes effect on 1 May 2024.",
           "The Leave Policy takes effect on 1 May 2024.",
           "# Staff news\n\n## Parking\n\nEffective date: 1 May 2024",
           "| Product | Effective date |\n|---|---|\n| Loan | 2024-05-01 |",
       }) {
    EXPECT_EQ(validity(text), "..") << text;
  }
}

TEST(OwnWords, EndADocumentThatSaysItIsRepealed) {
  const auto last_day = [](const std::string& markdown, const std::string& file = "a.md") {
    const auto document = must(formats::extract("a.md", markdown)).documents.at(0);
    return validity_on(must(parse_date("2026-03-10")), document, file).valid_until.transform(format_date).value_or("");
  };
  for (const std::string name :
       {"宿舍管理办法（已废止）", "【已失效】宿舍通知", "宿舍管理办法作废", "Taxi Policy (SUPERSEDED)",
        "OBSOLETE Taxi fares", "Taxi fares - WITHDRAWN", "taxi-policy_v2_obsolete"}) {
    EXPECT_EQ(last_day("# " + name + "\n\nText."), "2026-03-09") << name;
    EXPECT_EQ(last_day("Text.", name + ".md"), "2026-03-09") << name;
  }
  for (const char* text :
       {"# Taxis\n\nThis policy is no longer in force.", "本办法已废止。", "Status: Withdrawn\n\nText.",
        "---\nstatus: superseded\n---\nText.", "本办法已废止。\n\n本办法自2027年1月1日起施行。"}) {
    EXPECT_EQ(last_day(text), "2026-03-09") << text;
  }
  EXPECT_EQ(last_day("# 宿舍办法（已废止）\n\n本办法自2025年1月1日起废止。"), "2024-12-31");
  for (const char* text :
       {"# 发票作废", "# 作废发票管理办法", "# 关于废止《停车管理办法》的通知", "# 已废止文件目录",
        "# Obsolete Inventory Policy", "# OBSOLETE STOCK", "# Cards: expired", "本办法第五条已废止。",
        "The Gym Policy is no longer in force.", "This policy is no longer valid if you leave.",
        "This policy is superseded by local law where they differ."}) {
    EXPECT_EQ(last_day(text), "") << text;
  }
}

}  // namespace
}  // namespace vouch::ingest
