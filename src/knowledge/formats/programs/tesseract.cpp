#include "knowledge/formats/programs/tesseract.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/system/child_process.hpp"
#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

using namespace std::string_view_literals;

constexpr auto kTimeLimit = std::chrono::minutes(10);
constexpr float kLeastConfidence = 60;  // Of 100, over a page's words.
constexpr std::array kImageMagic = {"\x89PNG"sv, "\xFF\xD8\xFF"sv, "II*\0"sv, "MM\0*"sv, "P5\n"sv};

enum Level : std::uint8_t { kPage = 1, kLine = 4, kWord = 5 };

std::vector<ScannedPage> parse(std::string_view table) {
  static const RE2 kRow(R"((\d)(?:\t\d+){5}\t(\d+)\t(\d+)\t(\d+)\t(\d+)\t([-.\d]+)\t?(.*))");
  std::vector<ScannedPage> pages;
  std::vector<float> confidence;
  Box line;
  while (!table.empty()) {
    int level = 0;
    Box box;
    float sure = 0;
    std::string_view text;
    if (!RE2::FullMatch(take_line(table), kRow, &level, &box.left, &box.top, &box.right, &box.bottom, &sure, &text))
      continue;
    box.right += box.left;
    box.bottom += box.top;
    if (level == kPage) {
      pages.push_back({.width = box.right, .height = box.bottom});
      confidence.push_back(0);
    }
    if (level == kLine) line = box;
    std::string word = clean_line(text);
    if (level != kWord || word.empty() || word == "|" || pages.empty() || pages.back().words->size() == kMaxWordsOnPage)
      continue;
    // A word's own box is only as high as its letters.
    pages.back().words->push_back({.box = {box.left, line.top, box.right, line.bottom}, .text = std::move(word)});
    confidence.back() += sure;
  }
  for (std::size_t i = 0; i < pages.size(); ++i) {
    if (confidence[i] >= kLeastConfidence * static_cast<float>(pages[i].words->size())) continue;
    pages[i].words =
        fail(ErrorCode::kInvalid, "OCR could not read it reliably; scan it upright at 300 dpi, or use the original");
  }
  return pages;
}

std::unexpected<Error> not_installed() {
  return fail(
      ErrorCode::kUnavailable,
      "no text layer: it is a scan or an image; install Tesseract with the languages chi_sim and eng to read it");
}

}  // namespace

Result<void> check_ocr_installed() {
  if (!system::find_program("tesseract")) return not_installed();
  return {};
}

Result<std::vector<ScannedPage>> recognise(std::string_view image) {
  // Tesseract takes anything else for a list of files and addresses to fetch.
  if (std::ranges::none_of(kImageMagic, [&](auto magic) { return image.starts_with(magic); })) {
    return fail(ErrorCode::kInvalid, "this is not a PNG, JPEG or TIFF image");
  }
  VOUCH_TRY(check_ocr_installed());
  const system::Command command{.program = system::find_program("tesseract").value_or(""),
                                .arguments = {"stdin", "stdout", "-l", "chi_sim+eng", "-c", "tessedit_create_tsv=1"},
                                .environment = {"OMP_THREAD_LIMIT=1"},
                                .input = image,
                                .time_limit = kTimeLimit};
  const system::Finished finished = VOUCH_TRY(system::run(command));
  if (finished.errors.contains("Failed loading language 'chi_sim'") ||
      finished.errors.contains("Failed loading language 'eng'"))
    return not_installed();
  std::vector<ScannedPage> pages = parse(finished.output);
  if (finished.status != 0 || pages.empty()) return fail(ErrorCode::kInvalid, "the image is damaged; save it again");
  return pages;
}

}  // namespace vouch::formats
