#include <simdjson.h>

#include <format>
#include <unordered_map>

#include "knowledge/formats/decode.hpp"
#include "knowledge/formats/problems.hpp"
#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/text/plain_text.hpp"

namespace vouch::formats {
namespace {

Result<Extracted> read_line(simdjson::dom::parser& parser, std::string_view line) {
  simdjson::dom::object object;
  if (const auto error = parser.parse(line.data(), line.size()).get(object); error != simdjson::SUCCESS) {
    if (error == simdjson::UTF8_ERROR) return fail(ErrorCode::kInvalid, "not UTF-8; save the file as UTF-8");
    return fail(ErrorCode::kInvalid, R"(not a whole JSON object; each line must be {"_id": …, "text": …})");
  }
  std::string id;
  if (simdjson::dom::element value; object["_id"].get(value) == simdjson::SUCCESS) {
    if (value.is_string()) id = clean_line(value.get_string().value_unsafe());
    if (value.is_number()) id = simdjson::minify(value);
  }
  if (id.empty()) return fail(ErrorCode::kInvalid, R"("_id" must be given, as a string or a number)");

  std::string_view text;
  if (object["text"].get(text) != simdjson::SUCCESS) {
    return fail(ErrorCode::kInvalid, R"("text" must be given, as a string)");
  }
  std::string title;
  if (simdjson::dom::element value; object["title"].get(value) == simdjson::SUCCESS && !value.is_null()) {
    if (!value.is_string() && !value.is_number()) return fail(ErrorCode::kInvalid, R"("title" must be a string)");
    title = value.is_string() ? std::string(value.get_string().value_unsafe()) : simdjson::minify(value);
  }

  Writer writer;
  write_lines(text, writer);
  Extracted document = VOUCH_TRY(std::move(writer).finish());
  if (document.blocks.empty()) return fail(ErrorCode::kInvalid, R"("text" is empty)");
  document.id = std::move(id);
  document.title = clean_line(title);
  return document;
}

}  // namespace

Result<Extraction> read_json_lines(std::string_view bytes) {
  // If some bytes are damaged, the other lines can still be read: the parser checks each line's encoding.
  const Result<std::string> decoded = decode(bytes);
  std::string_view text = decoded ? *decoded : bytes;

  Extraction extraction;
  simdjson::dom::parser parser;
  std::unordered_map<std::string, std::size_t> line_of_id;
  Problems problems("lines");
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trimmed(take_line(text));
    if (line.empty()) continue;
    Result<Extracted> document = read_line(parser, line);
    if (document) {
      const auto [first, is_new] = line_of_id.try_emplace(document->id, number);
      if (!is_new) document = fail(ErrorCode::kInvalid, std::format(R"(repeats the "_id" of line {})", first->second));
    }
    if (document) {
      extraction.documents.push_back(*std::move(document));
    } else {
      problems.add(std::format("line {}", number), document.error());
    }
  }
  if (!decoded && extraction.documents.empty()) return std::unexpected(decoded.error());
  extraction.problems = std::move(problems).list();
  return extraction;
}

}  // namespace vouch::formats
