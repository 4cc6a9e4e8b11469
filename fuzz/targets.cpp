// The libFuzzer targets. The program's name says which one it is.

#include <simdjson.h>
#include <zip.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <format>
#include <map>
#include <ranges>

#include "knowledge/formats/extract.hpp"
#include "knowledge/formats/office/number_format.hpp"
#include "knowledge/formats/programs/poppler.hpp"

namespace vouch::formats {
namespace {

/// Aborts unless every block is what extracted.hpp promises.
void check(const Extracted& document) {
  for (const Block& block : document.blocks) {
    const bool has_control = std::ranges::any_of(block.text, [](unsigned char c) { return c < ' '; });
    const bool is_blank = block.text.find_first_not_of(' ') == std::string::npos;
    if (has_control || is_blank || !simdjson::validate_utf8(block.text)) std::abort();
    if ((block.kind == Block::Kind::kHeading) != (block.level > 0)) std::abort();
  }
}

void fuzz_file(const char* name, std::string_view bytes) {
  const Result<Extraction> extraction = extract(name, bytes);
  if (!extraction) return;
  for (const Extracted& document : extraction->documents) check(document);
}

std::string zip_of(const std::map<std::string, std::string>& parts) {
  zip_source_t* memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(memory);
  zip_t* archive = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, bytes] : parts) {
    const auto index =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
  }
  zip_close(archive);
  zip_stat_t size{};
  zip_source_stat(memory, &size);
  std::string bytes(size.size, '\0');
  zip_source_open(memory);
  zip_source_read(memory, bytes.data(), bytes.size());
  zip_source_free(memory);
  return bytes;
}

/// The input is the XML of the parts, in the order of `names`, with a blank line between. Each can refer to the others.
void fuzz_office(const std::string& folder, std::initializer_list<const char*> names, std::string_view input) {
  const auto link = [](std::string_view kind, std::string_view target) {
    return std::format("<Relationship Id='{0}' Type='{0}' Target='{1}'/>", kind, target);
  };
  std::map<std::string, std::string> parts{{"_rels/.rels", link("officeDocument", folder + "/main")}};
  std::string links = "<Relationships>";
  for (const auto [name, xml] : std::views::zip(names, input | std::views::split(std::string_view("\n\n")))) {
    parts[folder + "/" + name] = std::string_view(xml);
    links += link(name, name);
  }
  for (const char* name : names) parts[std::format("{}/_rels/{}.rels", folder, name)] = links + "</Relationships>";
  fuzz_file("a.docx", zip_of(parts));
}

void fuzz_number_format(std::string_view input) {
  double any = 0;
  if (input.size() < sizeof any) return;
  std::memcpy(&any, input.data(), sizeof any);
  const NumberFormat format(input.substr(sizeof any));
  for (const double value : {any, 0.0, -1.5, 45413.75}) format.show(value, input[0] % 2 == 0);
}

/// The input is what pdftotext prints. A word "~" stands for a box drawn on the page.
void fuzz_pages(std::string_view input) {
  constexpr int kPixels = 150;
  Result<TextLayer> layer = parse_word_boxes(input);
  if (!layer) return;
  std::vector<Page> pages;
  for (TextPage& page : layer->pages) {
    Rules rules;
    for (const auto& [box, text, weight] : page.words) {
      if (text != "~") continue;
      for (const float y : {box.top, box.bottom}) rules.horizontal.push_back({box.left, y, box.right, y});
      for (const float x : {box.left, box.right}) rules.vertical.push_back({x, box.top, x, box.bottom});
    }
    std::erase_if(page.words, [](const Word& word) { return word.text == "~"; });
    std::string pixels(input);
    pixels.resize(kPixels * kPixels, '\xFF');
    const Picture picture{.width = kPixels, .height = kPixels, .scale = kPixels / page.longer_side, .pixels = pixels};
    study(picture, page.words);
    weigh_words(picture, page.words);
    pages.push_back(compose_page(std::move(page.words), std::move(rules), page.longer_side, page.longer_side, false));
  }
  Writer writer;
  write_pages(std::move(pages), writer);
  if (const auto document = std::move(writer).finish()) check(*document);
}

using Target = void (*)(std::string_view input);

const std::map<std::string, Target> kTargets = {
    {"csv", [](std::string_view input) { fuzz_file("a.csv", input); }},
    {"docx", [](std::string_view input) { fuzz_office("word", {"main", "styles", "numbering", "footnotes"}, input); }},
    {"html", [](std::string_view input) { fuzz_file("a.html", input); }},
    {"json_lines", [](std::string_view input) { fuzz_file("a.jsonl", input); }},
    {"markdown", [](std::string_view input) { fuzz_file("a.md", input); }},
    {"number_format", fuzz_number_format},
    {"pages", fuzz_pages},
    {"pptx", [](std::string_view input) { fuzz_office("ppt", {"main", "slide", "chart"}, input); }},
    {"text", [](std::string_view input) { fuzz_file("a.txt", input); }},
    {"xlsx", [](std::string_view input) { fuzz_office("xl", {"main", "sheet", "styles", "sharedStrings"}, input); }},
};

Target target = nullptr;

}  // namespace
}  // namespace vouch::formats

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** arguments) {
  vouch::formats::target = vouch::formats::kTargets.at(std::filesystem::path(**arguments).filename());
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  vouch::formats::target({reinterpret_cast<const char*>(data), size});
  return 0;
}
