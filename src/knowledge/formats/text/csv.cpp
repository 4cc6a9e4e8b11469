#include <algorithm>
#include <format>
#include <map>
#include <utility>
#include <vector>

#include "knowledge/formats/decode.hpp"
#include "knowledge/formats/problems.hpp"
#include "knowledge/formats/readers.hpp"
#include "knowledge/formats/structure/characters.hpp"
#include "knowledge/formats/structure/table.hpp"

namespace vouch::formats {
namespace {

constexpr int kRecordsSampled = 200;

struct Record {
  std::vector<std::string> fields;
  int stray_quotes = 0;  ///< Quotes that neither open nor close a field: a sign of the wrong delimiter.
  bool unclosed = false;
};

/// Removes a quoted field's content from `text`, which starts after the opening quote.
void take_quoted(std::string_view& text, Record& record) {
  for (;;) {
    const std::size_t quote = text.find('"');
    record.unclosed = quote == std::string_view::npos;
    record.fields.back() += text.substr(0, quote);
    text.remove_prefix(record.unclosed ? text.size() : quote + 1);
    if (!text.starts_with('"')) return;
    record.fields.back() += '"';
    text.remove_prefix(1);
  }
}

Record take_record(std::string_view& text, char delimiter) {
  Record record;
  for (bool more = true; more && record.fields.size() <= kMaxColumns;) {
    record.fields.emplace_back();
    while (text.starts_with(' ')) text.remove_prefix(1);
    if (text.starts_with("=\"")) text.remove_prefix(1);  // Keeps a spreadsheet from reading "007" as seven.
    const bool quoted = text.starts_with('"');
    if (quoted) {
      text.remove_prefix(1);
      take_quoted(text, record);
    }
    const auto end = std::ranges::find_if(text, [&](char c) { return c == delimiter || c == '\n'; });
    const std::string_view rest(text.begin(), end);
    if (quoted ? !trimmed(rest).empty() : rest.contains('"')) ++record.stray_quotes;
    record.fields.back() += rest;
    more = text.substr(rest.size()).starts_with(delimiter);
    text.remove_prefix(std::min(rest.size() + 1, text.size()));
  }
  return record;
}

struct Dialect {
  char delimiter = ',';
  std::size_t fields = 1;  ///< In most records.
  int score = 0;
};

Dialect try_delimiter(std::string_view text, char delimiter) {
  std::map<std::size_t, int> records_by_fields;
  int stray_quotes = 0;
  int unsplit = 0;
  for (int i = 0; i < kRecordsSampled && !text.empty(); ++i) {
    const Record record = take_record(text, delimiter);
    if (record.fields.size() > 1) ++records_by_fields[record.fields.size()];
    if (record.fields.size() == 1 && !record.fields[0].empty() && !records_by_fields.empty()) ++unsplit;
    stray_quotes += std::min(record.stray_quotes, 1);
  }
  Dialect dialect{.delimiter = delimiter};
  int split = 0;
  int usual = 0;
  for (const auto& [fields, records] : records_by_fields) {
    split += records;
    if (records >= usual) std::tie(dialect.fields, usual) = std::pair(fields, records);
  }
  dialect.score = split > unsplit ? 2 * split + usual - stray_quotes : 0;
  return dialect;
}

/// The delimiter that gives the most records of one length. Commas come last, since they also occur inside values.
Dialect take_dialect(std::string_view& text) {
  if (text.starts_with("sep=") && text.find('\n') == 5) {
    const char delimiter = take_line(text).back();
    return try_delimiter(text, delimiter);
  }
  Dialect best{.delimiter = '\t'};
  for (const char delimiter : {'\t', ';', '|', ','}) {
    if (const Dialect dialect = try_delimiter(text, delimiter); dialect.score > best.score) best = dialect;
  }
  return best;
}

}  // namespace

Result<Extraction> read_csv(std::string_view bytes) {
  const std::string decoded = VOUCH_TRY(decode(bytes));
  std::string_view text = decoded;
  const Dialect dialect = take_dialect(text);

  Table table{.expects_header = true};
  Problems problems("rows");
  std::size_t columns = 0;  // Of the table that is being read; zero until it has a full row.
  for (int number = 1; !text.empty(); ++number) {
    const Record record = take_record(text, dialect.delimiter);
    Row row{.number = number, .place = std::format("row {}", number)};
    if (record.unclosed) {
      return fail(ErrorCode::kInvalid, row.place + R"(: a quote is never closed; write "" for a quote inside a value)");
    }
    if (record.fields.size() > kMaxColumns) {
      return fail(ErrorCode::kTooLarge, std::format("{}: over the limit of {} columns", row.place, kMaxColumns));
    }
    for (int column = 0; column < std::ssize(record.fields); ++column) {
      std::string value = clean_line(record.fields[column]);
      if (!value.empty()) row.cells.push_back({.text = std::move(value), .column = column});
    }
    if (row.cells.empty()) {
      columns = 0;
    } else if (columns > 0 && std::cmp_greater(row.cells.back().end(), columns) && table.rows.size() > 1) {
      problems.add(row.place, {ErrorCode::kInvalid, std::format("has more values than the {} of the rows above; put "
                                                                "quotes around a value that holds a delimiter",
                                                                columns)});
    } else {
      if (record.fields.size() >= dialect.fields) columns = std::max(columns, record.fields.size());
      table.rows.push_back(std::move(row));
    }
  }
  Writer writer;
  write_table(std::move(table), writer);
  return one_document(std::move(writer).finish(), std::move(problems).list());
}

}  // namespace vouch::formats
