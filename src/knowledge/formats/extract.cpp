#include "knowledge/formats/extract.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

using Reader = Result<Extraction> (*)(std::string_view bytes);

const std::map<std::string, Reader> kReaders = {
    {".csv", read_csv},          {".doc", read_word},          {".docm", read_word},
    {".docx", read_word},        {".dps", read_presentation},  {".et", read_spreadsheet},
    {".htm", read_html},         {".html", read_html},         {".jpeg", read_image},
    {".jpg", read_image},        {".jsonl", read_json_lines},  {".markdown", read_markdown},
    {".md", read_markdown},      {".ndjson", read_json_lines}, {".pdf", read_pdf},
    {".png", read_image},        {".ppt", read_presentation},  {".pptx", read_presentation},
    {".rtf", read_word},         {".tif", read_image},         {".tiff", read_image},
    {".tsv", read_csv},          {".txt", read_text},          {".wps", read_word},
    {".xhtml", read_html},       {".xls", read_spreadsheet},   {".xlsm", read_spreadsheet},
    {".xlsx", read_spreadsheet},
};

std::string extension_of(const std::filesystem::path& name) { return lower_case(name.extension().string()); }

}  // namespace

bool is_supported(const std::filesystem::path& name) { return kReaders.contains(extension_of(name)); }

Result<Extraction> extract(const std::filesystem::path& name, std::string_view bytes) {
  const auto reader = kReaders.find(extension_of(name));
  if (reader == kReaders.end()) {
    std::string known;
    for (const auto& [extension, read] : kReaders) known += " " + extension;
    return fail(ErrorCode::kInvalid, "this kind of file is not read; save it as one of" + known);
  }
  if (bytes.empty()) return fail(ErrorCode::kInvalid, "the file is empty");
  VOUCH_TRY(check_size("the file", bytes.size(), kMaxFileBytes));

  Extraction extraction = VOUCH_TRY(reader->second(bytes));
  std::erase_if(extraction.documents, [](const Extracted& document) { return document.blocks.empty(); });
  if (!extraction.documents.empty()) return extraction;
  if (!extraction.problems.empty()) return std::unexpected(extraction.problems.front());
  return fail(ErrorCode::kInvalid, "the file holds no text");
}

std::string plain_text(const Extracted& document) {
  std::string text;
  for (const Block& block : document.blocks) {
    if (!text.empty()) text += '\n';
    text += block.text;
  }
  return text;
}

Result<Extraction> one_document(Result<Extracted> document, std::vector<Error> problems) {
  if (!document) return std::unexpected(std::move(document).error());
  Extraction extraction{.problems = std::move(problems)};
  extraction.documents.push_back(*std::move(document));
  return extraction;
}

Result<void> check_pages(std::size_t pages) {
  if (pages <= kMaxPages) return {};
  return fail(ErrorCode::kTooLarge, std::format("it is over the limit of {} pages; split the file", kMaxPages));
}

Result<void> check_size(std::string_view what, std::size_t bytes, std::size_t limit) {
  if (bytes <= limit) return {};
  return fail(ErrorCode::kTooLarge,
              std::format("{} is over the limit of {} MB; split the file", what, limit / kMegabyte));
}

}  // namespace vouch::formats
