#include "knowledge/formats/office/number_format.hpp"
#include "office_files.hpp"

namespace vouch::formats {
namespace {

std::string text(const std::string& at, const std::string& value) {
  return "<c r='" + at + "' t='inlineStr'><is><t>" + value + "</t></is></c>";
}

std::string xlsx(const std::string& rows, const std::string& merges = "") {
  return office_file(
      "xl",
      R"(<workbook xmlns:r='r'><sheets><sheet name='Empty' r:id='empty'/><sheet name='Rates' r:id='rates'/>
         <sheet name='Old' state='hidden' r:id='rates'/></sheets></workbook>)",
      {{"empty", "<worksheet><sheetData/></worksheet>"},
       {"rates", "<worksheet><sheetData>" + rows + "</sheetData><mergeCells>" + merges + "</mergeCells></worksheet>"},
       {"sharedStrings", "<sst><si><r><t>Fi</t></r><r><t>xed</t></r><rPh><t>no</t></rPh></si></sst>"},
       {"styles", R"(<styleSheet><numFmts><numFmt numFmtId='164' formatCode='0" years"'/></numFmts>
          <cellXfs><xf/><xf numFmtId='10'/><xf numFmtId='14'/><xf numFmtId='164'/></cellXfs></styleSheet>)"}});
}

TEST(Xlsx, ARowHasItsTitleHeadersMergedValuesAndPlace) {
  const Extracted document = document_of(
      "a.xlsx",
      xlsx("<row r='1'>" + text("A1", "Home loans") + "</row><row r='3'>" + text("A3", "Kind") + text("B3", "Term") +
               text("C3", "Offer") + "</row><row>" + text("C4", "Rate") + text("D4", "From") + "</row>" +
               "<row><c t='s'><v>0</v></c><c s='3'><v>1</v></c><c s='1'><v>0.0404</v></c></row>"
               "<row><c r='B6' s='3'><v>4</v></c><c s='1'><f>C5+0.002</f><v>4.2399999999999E-2</v></c><c "
               "s='2'><v>45413</v></c></row>",
           "<mergeCell ref='A1:D1'/><mergeCell ref='A3:A4'/><mergeCell ref='B3:B4'/><mergeCell ref='C3:D3'/><mergeCell "
           "ref='A5:A6'/>"));
  EXPECT_EQ(document.blocks.back().text,
            "Home loans — Kind: Fixed | Term: 4 years | Offer › Rate: 4.24% | Offer › From: 2024-05-01");
  EXPECT_EQ(document.blocks.back().place, "Rates, row 6");
  EXPECT_EQ(last_path(document), "Rates");
}

TEST(Xlsx, AFormulaWithoutAResultIsReported) {
  const Extraction read = must(extract("a.xlsx", xlsx("<row>" + text("A1", "Total") + "<c><f>1+1</f><v/></c></row>")));
  ASSERT_EQ(read.problems.size(), 1);
  EXPECT_THAT(read.problems[0].message, testing::StartsWith("Rates: no result is saved for 1 of"));
}

TEST(Xlsx, FarCellsAndHugeMergesCostNothing) {
  EXPECT_EQ(lines_of("a.xlsx", xlsx("<row r='1'>" + text("A1", "Top") + "</row><row r='1048576'>" +
                                        text("XFD1048576", "End") + "</row>",
                                    "<mergeCell ref='A1:XFC1048575'/>")),
            (Lines{"# Rates", "Top", "End"}));
}

TEST(NumberFormat, ShowsValuesAsASpreadsheetDoes) {
  struct Case {
    const char* code;
    double value;
    const char* shown;
  };
  for (const Case& test : std::initializer_list<Case>{{"General", 0.1 + 0.2, "0.3"},
                                                      {"General", -0.00002, "-0.00002"},
                                                      {"@", 13800000000, "13800000000"},
                                                      {"0.00", 1.005, "1.01"},
                                                      {"0.0#", 2.5, "2.5"},
                                                      {"0", 2.5, "3"},
                                                      {"00000", 42, "00042"},
                                                      {"000-0000", 5550100, "555-0100"},
                                                      {"0.0%", -0.125, "-12.5%"},
                                                      {"0.00E+00", 12345, "1.23E+04"},
                                                      {"[$¥-804]#,##0.00", 1234.5, "¥1234.50"},
                                                      {"#,##0_);(#,##0)", -1200, "(1200)"},
                                                      {"0;[Red]0", -7, "-7"},
                                                      {"0;-0;\"nil\";@", 0, "nil"},
                                                      {"0.0,,\"m\"", 2'500'000, "2.5m"},
                                                      {"0!.0,\"万\"", 123456, "12.3万"},
                                                      {"[>=1000]0,\"k\";0", 999, "999"},
                                                      {"[>=1000]0,\"k\";0", 5000, "5k"},
                                                      {"# ?/?", 1.5, "1.5"},
                                                      {"0.0000%", 1e308, "INF"},
                                                      {"yyyy\"年\"m\"月\"d\"日\" aaaa", 45413, "2024年5月1日 星期三"},
                                                      {"[$-409]mmmm d, yyyy;@", 45413, "May 1, 2024"},
                                                      {"dd/mm/yy hh:mm", 45413.999999, "02/05/24 00:00"},
                                                      {"h:mm AM/PM", 0.5625, "1:30 PM"},
                                                      {"[h]:mm", 1.5, "36:00"},
                                                      {"yyyy-mm-dd", 1, "1900-01-01"},
                                                      {"yyyy-mm-dd", -1, "-1"}}) {
    EXPECT_EQ(NumberFormat(test.code).show(test.value, false), test.shown) << test.code;
  }
  EXPECT_EQ(NumberFormat("yyyy-mm-dd").show(0, true), "1904-01-01");
}

}  // namespace
}  // namespace vouch::formats
