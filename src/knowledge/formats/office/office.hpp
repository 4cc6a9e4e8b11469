#pragma once

#include <string>

#include "knowledge/formats/office/package.hpp"
#include "knowledge/formats/problems.hpp"
#include "knowledge/formats/structure/writer.hpp"

// Each writes the document whose main part is `part`.
namespace vouch::formats {

Result<void> write_docx(Package& package, const std::string& part, Writer& writer, Problems& problems);
Result<void> write_pptx(Package& package, const std::string& part, Writer& writer, Problems& problems);
Result<void> write_xlsx(Package& package, const std::string& part, Writer& writer, Problems& problems);

}  // namespace vouch::formats
