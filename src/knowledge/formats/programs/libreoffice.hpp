#pragma once

#include <string>
#include <string_view>

#include "base/core/result.hpp"

namespace vouch::formats {

/// An old Office or WPS file, converted to `format`: "docx", "xlsx" or "pptx". Unavailable: no LibreOffice on PATH.
Result<std::string> convert_with_libreoffice(std::string_view bytes, std::string_view format);

}  // namespace vouch::formats
