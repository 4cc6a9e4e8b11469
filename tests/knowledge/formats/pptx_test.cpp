#include "office_files.hpp"

namespace vouch::formats {
namespace {

std::string shape(const std::string& placeholder, const std::string& paragraphs) {
  return "<sp><nvSpPr><nvPr>" + placeholder + "</nvPr></nvSpPr><txBody>" + paragraphs + "</txBody></sp>";
}

std::string slide(const std::string& shapes, const std::string& attributes = "") {
  return "<sld " + attributes + "><cSld><spTree>" + shapes + "</spTree></cSld></sld>";
}

std::string row(const std::string& first, const std::string& second) {
  return "<tr><tc><txBody>" + paragraph(first) + "</txBody></tc><tc><txBody>" + paragraph(second) +
         "</txBody></tc></tr>";
}

TEST(Pptx, SlidesAreReadInOrderUnderTheirTitles) {
  const std::string step = "<buAutoNum type='arabicPeriod'/>";
  const std::string steps =
      slide(shape("<ph idx='1'/>", paragraph("Call", step) + paragraph("Sign", step) + paragraph("Wait")) +
            shape("<ph type='title'/>", paragraph("Lost cards")) + shape("<ph type='sldNum'/>", paragraph("1")));
  const std::string fees =
      slide("<grpSp><graphicFrame><graphic><graphicData><tbl><tblPr firstRow='1'/>" + row("Card", "Fee") +
            row("Gold", "None") + "</tbl></graphicData></graphic></graphicFrame></grpSp>");
  const Extracted document = document_of(
      "a.pptx",
      office_file("ppt",
                  R"(<presentation xmlns:r='r'><sldIdLst><sldId id='1' r:id='steps'/><sldId id='2' r:id='draft'/>
                               <sldId id='3' r:id='fees'/></sldIdLst></presentation>)",
                  {{"steps", steps}, {"draft", slide(shape("", paragraph("Hidden")), "show='0'")}, {"fees", fees}},
                  {{"ppt/_rels/steps.rels", links_to({{"notes", "notesSlide"}})},
                   {"ppt/notes", slide(shape("<ph type='body'/>", paragraph("Say it twice.")))}}));
  EXPECT_EQ(lines_of(document), (Lines{"# Lost cards", "1. Call", "2. Sign", "- Wait", "Say it twice.", "# Slide 3",
                                       "Slide 3 — Card | Fee", "Slide 3 — Card: Gold | Fee: None"}));
  EXPECT_EQ(document.blocks.back().place, "slide 3");
}

}  // namespace
}  // namespace vouch::formats
