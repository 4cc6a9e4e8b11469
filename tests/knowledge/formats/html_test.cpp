#include "reading.hpp"

namespace vouch::formats {
namespace {

TEST(Html, DropsFurnitureAndKeepsContent) {
  const Extracted document = document_of("a.html", R"(<title>Fees</title><style>p{}</style>
    <header><a href=/>Home</a></header><nav>Menu</nav><div class="side-bar"><a>Loans</a> <a>Cards</a></div>
    <div class="with-sidebar"><article><header>Updated in May</header><h2>Cards</h2>
    <p>Now &pound;5<del>&pound;3</del><p hidden>Ignore this<script>x()</script>
    <div class="faq-answer" style="display:none">Folded answer</div></article></div>
    <aside><a>See also</a></aside><aside>Tax is extra.</aside><footer>© Bank</footer>)");
  EXPECT_EQ(lines_of(document), (Lines{"Updated in May", "# Cards", "Now £5", "Folded answer", "Tax is extra."}));
  EXPECT_EQ(document.title, "Fees");
}

TEST(Html, NumbersListsAsABrowserDoes) {
  EXPECT_EQ(lines_of("a.htm", "<ol type=a start=2><li><p>Call<ul><li>by day</ul><li>Pay 10<sup>3</sup></ol>"),
            (Lines{"b. Call", "  - by day", "c. Pay 10^3"}));
}

TEST(Html, ALayoutTableIsRunningText) {
  EXPECT_EQ(lines_of("a.html",
                     "<table><tr><td>Side<td><h1>Fees</h1>Read on."
                     "<table><tr><th>Item<th>Fee<tr><td>Card<td>$<td>5</table></table>"),
            (Lines{"Side", "# Fees", "Read on.", "Item | Fee", "Item: Card | Fee: $ | 5"}));
}

TEST(Html, ABoldLineHeadsTheTextBelowIt) {
  EXPECT_EQ(lines_of("a.html", "<p><b>Refunds</b><p>Within a week.<p><b>No refund after that</b>"),
            (Lines{"# Refunds", "Within a week.", "No refund after that"}));
}

TEST(Html, NestingPastTheLimitIsRefusedNotCut) {
  EXPECT_EQ(lines_of("a.html", repeated("<font>", 1000) + "Deep"), Lines{"Deep"});
  EXPECT_THAT(extract("a.html", "Top" + repeated("<div>", 3000) + "Deep"), FailsWith(ErrorCode::kTooLarge, "nested"));
}

TEST(Table, MergedCellsAreFilledInUnderTheirFullHeaders) {
  EXPECT_THAT(lines_of("a.html", R"(<table><caption>存款利率</caption>
      <tr><td rowspan=2>种类<td rowspan=2>期限<td colspan=2>利率<tr><td>个人<td>单位
      <tr><td rowspan=2>定期<td>一年<td>1.5%<td>1.4%<tr><td>三年<td colspan=2>2.2%</table>)")
                  .back(),
              "存款利率 — 种类: 定期 | 期限: 三年 | 利率 › 个人 / 单位: 2.2%");
}

TEST(Table, TwoColumnsHaveAHeaderWhereItNamesAmounts) {
  EXPECT_EQ(
      lines_of("a.html", "<table><tr><td>职级<td>通讯补贴<tr><td>经理<td>每月300元<tr><td>专员<td>每月100元</table>")
          .back(),
      "职级: 专员 | 通讯补贴: 每月100元");
}

TEST(Table, ARowCarriesTheLabelOfItsGroup) {
  const Lines lines = lines_of("a.html", R"(<table><tr><th>Term<th colspan=2>Rate<tr><td colspan=3>Owners
      <tr><td>1 year<td>4.0<td>%<tr><td colspan=3>Investors<tr><td>1 year<td>4.5<td>%</table>)");
  EXPECT_THAT(lines,
              testing::IsSupersetOf({"Owners — Term: 1 year | Rate: 4.0 %", "Investors — Term: 1 year | Rate: 4.5 %"}));
}

TEST(Table, AFormHasNoHeader) {
  EXPECT_EQ(lines_of("a.html", "<table><tr><td>Issuer<td>Head office<tr><td>Status<td>In force</table>"),
            (Lines{"Issuer | Head office", "Status | In force"}));
  EXPECT_EQ(
      lines_of("a.html", "<table><tr><th>姓名<td>李伟<th>部门<td>财务<tr><th>职务<td>经理<th>地点<td>上海</table>"),
      (Lines{"姓名 | 李伟 | 部门 | 财务", "职务 | 经理 | 地点 | 上海"}));
}

}  // namespace
}  // namespace vouch::formats
