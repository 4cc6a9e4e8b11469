#include "knowledge/formats/programs/poppler.hpp"

#include <re2/re2.h>
#include <unicode/normalizer2.h>

#include <cmath>
#include <format>

#include "base/system/child_process.hpp"
#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

constexpr auto kTimeLimit = std::chrono::minutes(5);
constexpr auto kTimeToDrawPage = std::chrono::seconds(1);
constexpr std::size_t kMemoryLimit = 2048 * kMegabyte;
constexpr int kPicturePixels = 1400;  // On the longer side: enough to part a rule from the text beside it.
constexpr float kFarthest = 100'000;  // Points. No page is as large.

/// The Poppler that Vouch was built beside comes first: it is a release that is known to read Chinese.
Result<system::Finished> run_poppler(std::string_view name, system::Command command) {
  command.program = std::filesystem::path(VOUCH_POPPLER_FOLDER) / name;
  if (std::error_code absent; !exists(command.program, absent))
    command.program = system::find_program(name).value_or("");
  if (command.program.empty()) {
    return fail(ErrorCode::kUnavailable,
                std::format("reading PDF needs {}; install poppler-utils and poppler-data", name));
  }
  command.memory_limit = kMemoryLimit;
  system::Finished finished = VOUCH_TRY(system::run(command));
  if (finished.status == 0) return finished;
  if (finished.errors.contains("Incorrect password") || finished.errors.contains("security handler")) {
    return fail(ErrorCode::kInvalid, "the file is locked with a password; save a copy without one");
  }
  return fail(ErrorCode::kInvalid, "the file is damaged, or is not a PDF; export it again");
}

std::string_view between(std::string_view text, std::string_view before, std::string_view after) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + before.size());
  return text.substr(0, text.find(after));
}

float length(std::string_view tag, std::string_view attribute) {
  const float value = leading_number<float>(between(tag, attribute, "\"")).value_or(0);
  return std::isfinite(value) ? std::clamp(value, -kFarthest, kFarthest) : 0;
}

/// Undoes XML's escapes, ligatures, and the radicals that some fonts give for the characters that they look like.
std::string plain(std::string_view escaped, std::size_t& unmapped) {
  std::string text;
  for (std::size_t at = 0; at < escaped.size();) {
    char32_t character = next_character(escaped, at);
    if (character == '&') {
      const std::string_view name = between(escaped.substr(at - 1), "&", ";");
      character = name == "lt" ? '<' : name == "gt" ? '>' : name == "quot" ? '"' : name == "apos" ? '\'' : '&';
      at += name.size() + 1;
    }
    if (character == 0xAD) character = '-';  // It is in the text only where it is drawn.
    if (character < ' ' || character == 0xFFFD || (character >= 0x80 && character < 0xA0) ||
        (character >= 0xE000 && character < 0xF900))
      ++unmapped;
    if ((character >= 0xFB00 && character <= 0xFB06) || (character >= 0x2F00 && character <= 0x2FD5)) {
      UErrorCode status = U_ZERO_ERROR;
      icu::Normalizer2::getNFKCInstance(status)
          ->normalize(icu::UnicodeString(static_cast<UChar32>(character)), status)
          .toUTF8String(text);
    } else {
      append_character(text, character);
    }
  }
  return clean_line(text);
}

}  // namespace

Result<TextLayer> parse_word_boxes(std::string_view output) {
  TextLayer layer;
  std::size_t unmapped = 0;
  layer.title = plain(between(output.substr(0, output.find("<doc>")), "<title>", "</title>"), unmapped);
  if (unmapped > 0) layer.title.clear();
  while (!output.empty()) {
    const std::string_view tag = trimmed(take_line(output));
    if (tag.starts_with("<page ")) {
      layer.pages.push_back({.longer_side = std::max({length(tag, "width=\""), length(tag, "height=\""), 1.0F})});
      VOUCH_TRY(check_pages(layer.pages.size()));
    } else if (tag.starts_with("<word ") && !layer.pages.empty()) {
      TextPage& page = layer.pages.back();
      Word word{.box = {length(tag, "xMin=\""), length(tag, "yMin=\""), length(tag, "xMax=\""), length(tag, "yMax=\"")},
                .text = plain(between(tag, ">", "</word>"), page.unmapped)};
      if (word.box.left > word.box.right) std::swap(word.box.left, word.box.right);
      if (word.box.top > word.box.bottom) std::swap(word.box.top, word.box.bottom);
      if (!word.text.empty()) page.words.push_back(std::move(word));
      if (page.words.size() > kMaxWordsOnPage) {
        return fail(ErrorCode::kTooLarge,
                    std::format("page {} is over the limit of {} words", layer.pages.size(), kMaxWordsOnPage));
      }
    }
  }
  return layer;
}

Result<TextLayer> read_text_layer(std::string_view pdf) {
  // -nodiag leaves out watermarks.
  const system::Command command{.arguments = {"-bbox", "-raw", "-nodiag", "-cropbox", "-enc", "UTF-8", "-l",
                                              std::to_string(kMaxPages + 1), "/dev/stdin", "-"},
                                .input = pdf,
                                .time_limit = kTimeLimit};
  const system::Finished finished = VOUCH_TRY(run_poppler("pdftotext", command));
  TextLayer layer = VOUCH_TRY(parse_word_boxes(finished.output));
  layer.lacks_font_data = finished.errors.contains("Missing language pack") || finished.errors.contains("CMap file") ||
                          finished.errors.contains("Unknown CMap");
  return layer;
}

Result<void> draw_pages(std::string_view pdf, std::size_t pages, const std::function<void(Picture)>& visit) {
  static const RE2 kHeader("P5\n([0-9]{1,4}) ([0-9]{1,4})\n255\n");
  std::string pending;
  std::size_t drawn = 0;
  system::Command command{.arguments = {"-gray", "-cropbox", "-aaVector", "no", "-hide-annotations", "-scale-to",
                                        std::to_string(kPicturePixels), "-l", std::to_string(pages), "/dev/stdin"},
                          .input = pdf,
                          .time_limit = kTimeLimit + static_cast<int>(pages) * kTimeToDrawPage};
  command.on_output = [&](std::string_view piece) {
    pending += piece;
    for (Picture picture; drawn < pages; ++drawn) {
      std::string_view rest = pending;
      if (!RE2::Consume(&rest, kHeader, &picture.width, &picture.height)) return;
      const auto size = static_cast<std::size_t>(picture.width) * picture.height;
      if (rest.size() < size) return;
      picture.pixels = rest.substr(0, size);
      visit(picture);
      pending.erase(0, pending.size() - rest.size() + size);
    }
  };
  VOUCH_TRY(run_poppler("pdftoppm", std::move(command)));
  if (drawn == pages) return {};
  return fail(ErrorCode::kInvalid, std::format("page {} is damaged; export the file again", drawn + 1));
}

Result<std::string> draw_page_for_ocr(std::string_view pdf, std::size_t number) {
  const std::string page = std::to_string(number);
  const system::Command command{
      .arguments = {"-gray", "-cropbox", "-scale-to", std::to_string(kOcrPixels), "-f", page, "-l", page, "/dev/stdin"},
      .input = pdf};
  return VOUCH_TRY(run_poppler("pdftoppm", command)).output;
}

}  // namespace vouch::formats
