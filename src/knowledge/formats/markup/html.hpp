#pragma once

#include <cstdint>
#include <string_view>

#include "base/core/result.hpp"
#include "knowledge/formats/extracted.hpp"

namespace vouch::formats {

enum class HtmlSource : std::uint8_t {
  kWebPage,   ///< Has menus, banners and footers around its content.
  kMarkdown,  ///< Is all content.
};

/// `html` is UTF-8, whatever it declares.
Result<Extracted> read_html_text(std::string_view html, HtmlSource source);

}  // namespace vouch::formats
