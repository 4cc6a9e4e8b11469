#include "base/system/child_process.hpp"
#include "office_files.hpp"
#include "search_path.hpp"

namespace vouch::formats {
namespace {

using namespace std::string_literals;

const std::string kOldOfficeFile = "\xD0\xCF\x11\xE0 and so on";

std::string numbered(const std::string& text, int level, int list = 1) {
  return paragraph(
      text, "<numPr><ilvl val='" + std::to_string(level) + "'/><numId val='" + std::to_string(list) + "'/></numPr>");
}

std::string cell(const std::string& text, const std::string& properties = "") {
  return "<tc><tcPr>" + properties + "</tcPr>" + paragraph(text) + "</tc>";
}

TEST(Docx, AutomaticNumberingIsKept) {
  const std::string numbering = R"(<numbering><abstractNum abstractNumId='0'>
    <lvl ilvl='0'><start val='3'/><numFmt val='chineseCounting'/><lvlText val='第%1章'/></lvl>
    <lvl ilvl='1'><start val='11'/><lvlRestart val='0'/><numFmt val='chineseCountingThousand'/><lvlText val='第%2条'/></lvl>
    <lvl ilvl='2'><start val='1'/><numFmt val='lowerRoman'/><lvlText val='(%3)'/></lvl></abstractNum>
    <num numId='1'><abstractNumId val='0'/></num>
    <num numId='2'><abstractNumId val='0'/><lvlOverride ilvl='2'><startOverride val='9'/></lvlOverride></num></numbering>)";
  const Extracted document = document_of(
      "a.docx", docx(numbered("休假", 0) + numbered("须交：", 1) + numbered("申请", 2) + numbered("证明", 2) +
                         numbered("考勤", 0) + numbered("须打卡。", 1) + numbered("上班", 2) + numbered("下班", 2, 2),
                     {{"numbering", numbering}}));
  EXPECT_EQ(lines_of(document), (Lines{"# 第三章 休假", "# 第十一条", "须交：", "    (i) 申请", "    (ii) 证明",
                                       "# 第四章 考勤", "# 第十二条", "须打卡。", "    (i) 上班", "    (ix) 下班"}));
  EXPECT_EQ(last_path(document), "第四章 考勤 › 第十二条");
}

TEST(Docx, HeadingsComeFromStylesInAnyLanguage) {
  const std::string styles = R"(<styles><style styleId='1'><name val='heading 1'/></style>
    <style styleId='a'><name val='Title'/></style><style styleId='b'><pPr><outlineLvl val='1'/></pPr></style>
    <style styleId='c'><basedOn val='b'/></style><style styleId='d'><basedOn val='d'/></style></styles>)";
  const Extracted document =
      document_of("a.docx", docx(paragraph("Handbook", "<pStyle val='a'/>") + paragraph("Leave", "<pStyle val='1'/>") +
                                     paragraph("Sick", "<pStyle val='c'/>") + paragraph("Call in", "<pStyle val='d'/>"),
                                 {{"styles", styles}}));
  EXPECT_EQ(last_path(document), "Handbook › Leave › Sick");
  EXPECT_EQ(document.title, "Handbook");
}

TEST(Docx, OnlyWhatStandsIsRead) {
  EXPECT_EQ(
      lines_of("a.docx", docx(R"(<p><r><t>Fee: </t></r><del><r><delText>3</delText></r></del><ins><r><t>5</t></r></ins>
    <moveFrom><r><t>moved</t></r></moveFrom><r><rPr><vanish/></rPr><t>hidden</t></r><r><rPr><strike/></rPr><t>0</t></r>
    <r><instrText>PAGEREF x</instrText></r></p>)")),
      Lines{"Fee: 5"});
}

TEST(Docx, TextBoxesAndFootnotesFollowTheirParagraph) {
  const std::string box = "<txbxContent>" + paragraph("In a box.") + "</txbxContent>";
  EXPECT_EQ(lines_of("a.docx", docx("<p><r><t>Free.</t><footnoteReference id='2'/><AlternateContent><Choice>" + box +
                                        "</Choice><Fallback>" + box + "</Fallback></AlternateContent></r></p>" +
                                        paragraph("Next."),
                                    {{"footnotes", "<footnotes><footnote id='2'>" + paragraph("Once a year.") +
                                                       "</footnote></footnotes>"}})),
            (Lines{"Free.", "Once a year.", "In a box.", "Next."}));
}

TEST(Docx, MergedCellsAreFilledIn) {
  const std::string rows = "<tr>" + cell("Card") + cell("Use") + cell("Fee") + "</tr><tr>" +
                           cell("Gold", "<vMerge val='restart'/>") + cell("Home") + cell("1") +
                           "</tr><tr><trPr><del/></trPr>" + cell("Gone") + "</tr><tr>" + cell("", "<vMerge/>") +
                           cell("Ask us", "<gridSpan val='2'/>") + "</tr>";
  EXPECT_EQ(lines_of("a.docx", docx("<tbl>" + rows + "</tbl>")),
            (Lines{"Card | Use | Fee", "Card: Gold | Use: Home | Fee: 1", "Card: Gold | Use / Fee: Ask us"}));
}

TEST(Office, ALockedOrDamagedFileIsNamedSo) {
  const std::string locked = kOldOfficeFile + "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0"s;
  EXPECT_THAT(extract("a.xlsx", locked), FailsWith(ErrorCode::kInvalid, "password"));
  EXPECT_THAT(extract("a.docx", docx(paragraph("x")).substr(0, 200)), FailsWith(ErrorCode::kInvalid, "damaged"));
  EXPECT_THAT(extract("a.docx", docx(paragraph("x") + "<p>")), FailsWith(ErrorCode::kInvalid, "not valid XML"));
  EXPECT_THAT(extract("a.docx", zip_of({{"a.txt", "x"}})), FailsWith(ErrorCode::kInvalid, "not an Office file"));
}

TEST(Office, NoExternalEntityIsRead) {
  const TempFolder folder;
  const std::string main = "<!DOCTYPE d [<!ENTITY e SYSTEM '" + folder.write("private", "text").string() + "'>]><d>" +
                           paragraph("&e;") + "</d>";
  EXPECT_THAT(extract("a.docx", office_file("word", main, {})), FailsWith(ErrorCode::kInvalid, "document type"));
}

TEST(Office, ASmallZipOfHugeXmlIsRefused) {
  const std::string run = "<r><t>" + std::string(kMegabyte, 'x') + "</t></r>";
  EXPECT_THAT(extract("a.docx", docx("<p>" + repeated(run, 65) + "</p>")), FailsWith(ErrorCode::kTooLarge, "64 MB"));
}

TEST(Office, AnExportUnderAnOfficeNameIsReadAsWhatItIs) {
  const Lines rows = {"Item | Fee", "Item: Card | Fee: 5"};
  EXPECT_EQ(lines_of("a.xls", "<table><tr><td>Item<td>Fee<tr><td>Card<td>5</table>"), rows);
  EXPECT_EQ(lines_of("a.xls", "Item\tFee\nCard\t5\n"), rows);
}

TEST(OldOffice, GoesThroughLibreOfficeOrSaysThatItIsNeeded) {
  const TempFolder folder;
  const SearchPath path(folder.path());
  EXPECT_THAT(extract("a.wps", kOldOfficeFile), FailsWith(ErrorCode::kUnavailable, "LibreOffice"));

  // A stand-in that takes LibreOffice's arguments: … --convert-to FORMAT --outdir FOLDER FILE.
  const auto converted = folder.write("converted", docx(paragraph("Converted.")));
  const auto program = folder.write("soffice", "#!/bin/sh\n/bin/cp '" + converted.string() + "' \"$6/${7##*/}.$4\"\n");
  permissions(program, std::filesystem::perms::owner_all);
  EXPECT_EQ(lines_of("a.doc", kOldOfficeFile), Lines{"Converted."});
  remove(converted);
  EXPECT_THAT(extract("a.doc", kOldOfficeFile), FailsWith(ErrorCode::kInvalid, "could not convert"));
}

TEST(OldOffice, IsConvertedByTheRealLibreOffice) {
  if (!system::find_program("soffice")) GTEST_SKIP() << "LibreOffice is not installed";
  EXPECT_EQ(lines_of("a.rtf", R"({\rtf1\ansi The fee is 5.\par})"), Lines{"The fee is 5."});
}

}  // namespace
}  // namespace vouch::formats
