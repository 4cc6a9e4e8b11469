#pragma once

#include <string_view>

#include "knowledge/formats/extract.hpp"

// One reader a format. Each takes a whole file, and may yield a document without blocks.
namespace vouch::formats {

Result<Extraction> read_csv(std::string_view bytes);
Result<Extraction> read_html(std::string_view bytes);
Result<Extraction> read_image(std::string_view bytes);
Result<Extraction> read_json_lines(std::string_view bytes);
Result<Extraction> read_markdown(std::string_view bytes);
Result<Extraction> read_pdf(std::string_view bytes);
Result<Extraction> read_text(std::string_view bytes);

// These take the old formats too, whatever the name says, since a file's name often does not match its content.
Result<Extraction> read_presentation(std::string_view bytes);
Result<Extraction> read_spreadsheet(std::string_view bytes);
Result<Extraction> read_word(std::string_view bytes);

/// The outcome of a reader whose file is one document.
Result<Extraction> one_document(Result<Extracted> document, std::vector<Error> problems = {});

/// TooLarge: "`what` is over the limit of … MB", if it is.
Result<void> check_size(std::string_view what, std::size_t bytes, std::size_t limit);

/// TooLarge past kMaxPages.
Result<void> check_pages(std::size_t pages);

}  // namespace vouch::formats
