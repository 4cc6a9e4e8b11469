#include "reading.hpp"

namespace vouch::formats {
namespace {

TEST(Markdown, KeepsStructureAndDropsMarkup) {
  const Extracted document = document_of("a.md",
                                         "# Cards\n\n## Loss\n\nCall **at\nonce** or [write](http://example.com).\n"
                                         "请立即\n挂失。\n\n3. Call\n   - by `day`\n4. Sign\n\n```\n# 1. code\n```\n");
  EXPECT_EQ(lines_of(document), (Lines{"# Cards", "# Loss", "Call at once or write. 请立即挂失。", "3. Call",
                                       "  - by day", "4. Sign", "# 1. code"}));
  EXPECT_EQ(document.title, "Cards");
  EXPECT_EQ(last_path(document), "Cards › Loss");
}

TEST(Markdown, ATableRowReadsAlone) {
  EXPECT_EQ(lines_of("a.md", "## Rates\n\n| Term | Rate |\n|---|---|\n| 4 years | 4.24% |\n"),
            (Lines{"# Rates", "Rates — Term | Rate", "Rates — Term: 4 years | Rate: 4.24%"}));
}

TEST(Markdown, ASmallFileCannotMakeAHugeTable) {
  const std::string header = repeated("|a", 400) + "\n" + repeated("|-", 400) + "\n";
  EXPECT_THAT(extract("a.md", header + repeated("x\n", 10'000)), FailsWith(ErrorCode::kTooLarge, "table"));
}

TEST(Markdown, TextInRawHtmlIsKept) {
  EXPECT_EQ(lines_of("a.md",
                     "<details><summary>Why?</summary>\nBecause.\n</details>\n\n<!-- no -->\n\nDear <name>, <b>hi</b>"),
            (Lines{"Why?", "Because.", "Dear <name>, hi"}));
}

TEST(Markdown, FiguresAreNotTakenForMarkup) {
  EXPECT_EQ(lines_of("a.md", "3~5天或7~9天，2*3*4，~~10元~~**费用：**5元"), Lines{"3~5天或7~9天，2*3*4，费用：5元"});
}

TEST(Markdown, ArticlesOnLinesOfTheirOwnAreHeadings) {
  const Extracted document =
      document_of("a.md", "## 第三章 休假\n**第十一条** 年假五天。\n**第十二条** 须交：\n（一）申请。");
  EXPECT_EQ(lines_of(document),
            (Lines{"# 第三章 休假", "# 第十一条", "年假五天。", "# 第十二条", "须交：", "（一）申请。"}));
  EXPECT_EQ(last_path(document), "第三章 休假 › 第十二条");
}

TEST(Markdown, FrontMatterGivesPropertiesAndTitle) {
  const Extracted document =
      document_of("a.md", "\uFEFF---\r\ntitle: 年假\r\nscopes: [hr, legal]\r\nfrom: 2024-05-01\r\n---\r\n# Leave\r\n");
  EXPECT_EQ(document.title, "年假");
  EXPECT_EQ(document.properties.at("scopes"), (Lines{"hr", "legal"}));
  EXPECT_EQ(document.properties.at("from"), Lines{"2024-05-01"});
  EXPECT_EQ(lines_of(document), Lines{"# Leave"});
  EXPECT_EQ(lines_of("a.md", "---\nOnly a rule above.\n"), Lines{"Only a rule above."});
}

TEST(Markdown, BrokenFrontMatterIsNeverIgnored) {
  EXPECT_THAT(extract("a.md", "---\nscopes: [hr\n---\nText"), FailsWith(ErrorCode::kInvalid, "not valid YAML"));
  EXPECT_THAT(extract("a.md", "---\nscopes: hr\nText"), FailsWith(ErrorCode::kInvalid, "never ends"));
  EXPECT_THAT(extract("a.md", "---\nscopes：hr\n---\nText"), FailsWith(ErrorCode::kInvalid, "key: value"));
  EXPECT_THAT(extract("a.md", "---\na: &a [*a]\n---\nText"), FailsWith(ErrorCode::kTooLarge, "front matter"));
}

}  // namespace
}  // namespace vouch::formats
