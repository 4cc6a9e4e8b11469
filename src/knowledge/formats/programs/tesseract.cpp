#include "knowledge/formats/programs/tesseract.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/system/child_process.hpp"
#include "knowledge/formats/pages/lines.hpp"
#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

using namespace std::string_view_literals;

constexpr auto kTimeLimit = std::chrono::minutes(10);
constexpr float kLeastConfidence = 60;  // Of 100, over a page's words.
constexpr float kLeastConfidenceAlone = 75;
constexpr const char* kRunningText = "3";  // Modes of page segmentation.
constexpr const char* kScatteredWords = "11";
constexpr std::array kImageMagic = {"\x89PNG"sv, "\xFF\xD8\xFF"sv, "II*\0"sv, "MM\0*"sv, "P5\n"sv};

enum Level : std::uint8_t { kPage = 1, kLine = 4, kWord = 5 };

/// A line's box is only as high as its letters, so lines of about the usual height are given just that.
void even_out_heights(std::vector<Word>& words) {
  const float usual = usual_height(words);
  for (Word& word : words) {
    if (word.box.height() > 1.35F * usual) continue;
    const float center = word.box.center_y();
    word.box.top = center - usual / 2;
    word.box.bottom = center + usual / 2;
  }
}

std::unexpected<Error> not_installed() {
  return fail(
      ErrorCode::kUnavailable,
      "no text layer: it is a scan or an image; install Tesseract with the languages chi_sim and eng to read it");
}

struct Reading {
  ScannedPage page;
  float confidence = 0;  ///< Summed over the words.
  bool has_drawings = false;
};

std::vector<Reading> parse(std::string_view table, float least_confidence) {
  static const RE2 kRow(R"((\d)(?:\t\d+){5}\t(\d+)\t(\d+)\t(\d+)\t(\d+)\t([-.\d]+)\t?(.*))");
  std::vector<Reading> pages;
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
    if (level == kPage) pages.push_back({.page = {.width = box.right, .height = box.bottom}});
    if (level == kLine) line = box;
    if (level != kWord || pages.empty()) continue;
    std::string word = clean_line(text);
    std::vector<Word>& words = *pages.back().page.words;
    pages.back().has_drawings = pages.back().has_drawings || word.empty();
    if (word.empty() || word == "|" || sure < least_confidence || words.size() == kMaxWordsOnPage) continue;
    words.push_back({.box = {box.left, line.top, box.right, line.bottom}, .text = std::move(word)});
    pages.back().confidence += sure;
  }
  return pages;
}

Result<std::vector<Reading>> run_tesseract(std::string_view image, const char* mode, float least_confidence) {
  const system::Command command{
      .program = system::find_program("tesseract").value_or(""),
      .arguments = {"stdin", "stdout", "-l", "chi_sim+eng", "--psm", mode, "-c", "tessedit_create_tsv=1"},
      .environment = {"OMP_THREAD_LIMIT=1"},
      .input = image,
      .time_limit = kTimeLimit};
  const system::Finished finished = VOUCH_TRY(system::run(command));
  if (finished.errors.contains("Failed loading language 'chi_sim'") ||
      finished.errors.contains("Failed loading language 'eng'"))
    return not_installed();
  std::vector<Reading> pages = parse(finished.output, least_confidence);
  if (finished.status != 0 || pages.empty()) return fail(ErrorCode::kInvalid, "the image is damaged; save it again");
  return pages;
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
  std::vector<Reading> readings = VOUCH_TRY(run_tesseract(image, kRunningText, 0));
  // Among rules and pictures, reading for running text skips many of a table's cells.
  std::vector<Reading> scattered;
  if (std::ranges::any_of(readings, &Reading::has_drawings))
    scattered = VOUCH_TRY(run_tesseract(image, kScatteredWords, kLeastConfidenceAlone));

  std::vector<ScannedPage> pages;
  for (Reading& reading : readings) {
    std::vector<Word>& words = *reading.page.words;
    const bool trusted = reading.confidence >= kLeastConfidence * static_cast<float>(words.size());
    if (pages.size() < scattered.size()) add_missing_words(words, *std::move(scattered[pages.size()].page.words));
    even_out_heights(words);
    if (!trusted)
      reading.page.words =
          fail(ErrorCode::kInvalid, "OCR could not read it reliably; scan it upright at 300 dpi, or use the original");
    pages.push_back(std::move(reading.page));
  }
  return pages;
}

}  // namespace vouch::formats
