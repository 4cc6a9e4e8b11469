#pragma once

#include <unicode/unistr.h>

#include <format>
#include <string>
#include <vector>

// Small PDF files. A page is its drawing commands; positions are in points from the top left of an A4 page.
namespace vouch::formats {

/// In Courier, whose characters are 0.6 of its size wide, or in a Chinese font that is not embedded.
inline std::string text_at(int x, int y, const std::string& text, int size = 10) {
  const auto wide = icu::UnicodeString::fromUTF8(text);
  const bool chinese = static_cast<std::size_t>(wide.length()) != text.size();
  std::string hex;
  for (int i = 0; i < wide.length(); ++i) hex += std::format("{:0{}X}", static_cast<int>(wide[i]), chinese ? 4 : 2);
  return std::format("BT /{} {} Tf {} {} Td <{}> Tj ET\n", chinese ? "Song" : "Mono", size, x, 842 - y, hex);
}

inline std::string lines_at(int x, int y, const std::vector<std::string>& lines) {
  std::string commands;
  for (const std::string& line : lines) commands += text_at(x, (y += 13) - 13, line);
  return commands;
}

inline std::string box_at(int x, int y, int width, int height) {
  return std::format("0.5 w {} {} {} {} re S\n", x, 842 - y - height, width, height);
}

inline std::string pdf(const std::vector<std::string>& pages, const std::string& trailer = "") {
  std::vector<std::string> objects = {"<</Type/Catalog/Pages 2 0 R>>", ""};
  std::string kids;
  for (const std::string& page : pages) {
    objects.push_back(std::format("<</Length {}>>stream\n{}\nendstream", page.size(), page));
    objects.push_back(std::format("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", objects.size()));
    kids += std::format("{} 0 R ", objects.size());
  }
  objects[1] = std::format("<</Type/Pages/Kids[{}]/Count {}", kids, pages.size()) +
               "/MediaBox[0 0 595 842]/Resources<</Font<</Mono<</Type/Font/Subtype/Type1/BaseFont/Courier>>"
               "/Song<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts["
               "<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/W[1 95 500]"
               "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>>>>>>>";
  std::string file = "%PDF-1.4\n";
  std::string table = std::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    table += std::format("{:010} 00000 n \n", file.size());
    file += std::format("{} 0 obj\n{}\nendobj\n", i + 1, objects[i]);
  }
  return file + table +
         std::format("trailer<</Size {}/Root 1 0 R{}>>\nstartxref\n{}\n%%EOF\n", objects.size() + 1, trailer,
                     file.size());
}

}  // namespace vouch::formats
