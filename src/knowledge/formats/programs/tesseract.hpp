#pragma once

#include <string_view>
#include <vector>

#include "base/core/result.hpp"
#include "knowledge/formats/pages/page.hpp"

namespace vouch::formats {

/// Lengths are in pixels.
struct ScannedPage {
  float width = 0;
  float height = 0;
  Result<std::vector<Word>> words;  ///< Invalid: there is text, but too little of it can be trusted.
};

/// Unavailable, with the cure, if there is no Tesseract on PATH.
Result<void> check_ocr_installed();

/// Reads Chinese and English in an image file. Unavailable: Tesseract, or one of those languages, is not installed.
Result<std::vector<ScannedPage>> recognise(std::string_view image);

}  // namespace vouch::formats
