#include "knowledge/formats/office/office.hpp"

#include <format>

#include "knowledge/formats/decode.hpp"
#include "knowledge/formats/programs/libreoffice.hpp"
#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kZipMagic = "PK\x03\x04";
constexpr std::string_view kOldOfficeMagic = "\xD0\xCF\x11\xE0";
constexpr std::string_view kEncryptedStreamName = "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0"sv;

Result<Extraction> read_package(std::string_view bytes) {
  Package package = VOUCH_TRY(Package::open(bytes));
  const std::string part = VOUCH_TRY(package.links("")).of_kind("officeDocument");
  const auto write = part.contains("word/")  ? write_docx
                     : part.contains("xl/")  ? write_xlsx
                     : part.contains("ppt/") ? write_pptx
                                             : nullptr;
  if (write == nullptr)
    return fail(ErrorCode::kInvalid, "this zip is not an Office file; save it as .docx, .xlsx or .pptx");
  Writer writer;
  Problems problems("parts");
  VOUCH_TRY(write(package, part, writer, problems));
  return one_document(std::move(writer).finish(), std::move(problems).list());
}

Result<Extraction> read_office(std::string_view bytes, std::string_view format) {
  if (bytes.starts_with(kZipMagic)) return read_package(bytes);
  if (bytes.starts_with(kOldOfficeMagic) && bytes.contains(kEncryptedStreamName)) {
    return fail(ErrorCode::kInvalid, "the file is locked with a password; save a copy without one");
  }
  if (bytes.starts_with(kOldOfficeMagic) || bytes.starts_with("{\\rtf")) {
    return read_package(VOUCH_TRY(convert_with_libreoffice(bytes, format)));
  }
  // Many systems export a web page or tab-separated text under the name .doc or .xls.
  const std::string text = lower_case(decode(bytes).value_or(""));
  if (trimmed(text).starts_with('<') && (text.contains("<html") || text.contains("<table")) &&
      !text.contains("<workbook")) {
    return read_html(bytes);
  }
  if (format == "xlsx" && std::string_view(text).substr(0, text.find('\n')).contains('\t')) return read_csv(bytes);
  return fail(ErrorCode::kInvalid,
              std::format("the file is damaged, or is not an Office file; save it as .{}", format));
}

}  // namespace

Result<Extraction> read_presentation(std::string_view bytes) { return read_office(bytes, "pptx"); }
Result<Extraction> read_spreadsheet(std::string_view bytes) { return read_office(bytes, "xlsx"); }
Result<Extraction> read_word(std::string_view bytes) { return read_office(bytes, "docx"); }

}  // namespace vouch::formats
