#include "base/text/regions.hpp"

#include <unicode/locdspnm.h>

#include <algorithm>
#include <array>
#include <memory>

namespace vouch::text {

std::vector<std::string> region_names(std::string_view code) {
  std::string region(code);
  std::ranges::transform(region, region.begin(), [](unsigned char letter) { return std::toupper(letter); });
  if (region == "UK") region = "GB";
  std::vector<std::string> names;
  if (region.size() != 2) return names;
  for (const char* language : {"en", "zh"}) {
    for (const UDisplayContext length : {UDISPCTX_LENGTH_FULL, UDISPCTX_LENGTH_SHORT}) {
      std::array contexts{length, UDISPCTX_NO_SUBSTITUTE};
      const std::unique_ptr<icu::LocaleDisplayNames> display(
          icu::LocaleDisplayNames::createInstance(language, contexts.data(), contexts.size()));
      icu::UnicodeString name;
      if (display->regionDisplayName(region.c_str(), name).isEmpty() == 0) name.toUTF8String(names.emplace_back());
    }
  }
  return names;
}

}  // namespace vouch::text
