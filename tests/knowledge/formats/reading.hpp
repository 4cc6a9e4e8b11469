#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "knowledge/formats/extract.hpp"
#include "support/results.hpp"

namespace vouch::formats {

using Lines = std::vector<std::string>;

inline Extracted document_of(std::string_view name, std::string_view bytes) {
  Extraction extraction = must(extract(name, bytes));
  EXPECT_THAT(extraction.problems, testing::IsEmpty());
  EXPECT_EQ(extraction.documents.size(), 1);
  return std::move(extraction.documents.front());
}

/// Each block's text, with "# " before a heading.
inline Lines lines_of(const Extracted& document) {
  Lines lines;
  for (const Block& block : document.blocks) {
    lines.push_back((block.kind == Block::Kind::kHeading ? "# " : "") + block.text);
  }
  return lines;
}

inline Lines lines_of(std::string_view name, std::string_view bytes) { return lines_of(document_of(name, bytes)); }

/// The headings that the last block stands under, as "第三章 › 第十二条".
inline std::string last_path(const Extracted& document) {
  std::vector<Block> open;
  for (const Block& block : document.blocks) {
    if (block.kind != Block::Kind::kHeading) continue;
    std::erase_if(open, [&](const Block& heading) { return heading.level >= block.level; });
    open.push_back(block);
  }
  std::string path;
  for (const Block& heading : open) path += (path.empty() ? "" : " › ") + heading.text;
  return path;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace vouch::formats
