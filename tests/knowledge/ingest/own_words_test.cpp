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
           "This fee takes effect on 1 May 2024.",
           "The Leave Policy takes effect on 1 May 2024.",
           "# Staff news\n\n## Parking\n\nEffective date: 1 May 2024",
           "| Product | Effective date |\n|---|---|\n| Loan | 2024-05-01 |",
       }) {
    EXPECT_EQ(validity(text), "..") << text;
  }
}

}  // namespace
}  // namespace vouch::ingest
