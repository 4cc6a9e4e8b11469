#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/store/database.hpp"
#include "knowledge/library/passage.hpp"

namespace vouch::library {

/// What is kept beside a document's text. A part that is not given stays as it was.
struct Labels {
  std::optional<std::string> source;
  std::optional<std::string> kind;
  std::optional<std::string> jurisdiction;
  std::optional<std::vector<std::string>> scopes;  ///< An empty list opens the document to everybody.
  std::optional<Date> valid_from;
  std::optional<Date> valid_until;  ///< The last day in force.

  /// These, with `others` filling the parts that are not given.
  Labels over(const Labels& others) const;

  /// Invalid: a name is malformed, or the validity ends before it starts.
  Result<void> check() const;
};

struct Revision {
  RevisionKey key = 0;
  std::int64_t number = 0;
  std::string title;
  std::string content_hash;
  std::int64_t passages = 0;
  std::optional<Date> valid_from;
  std::optional<Date> valid_until;
  std::optional<Date> starts_on;  ///< Nothing: it has always been in force.
  std::int64_t position = 0;      ///< Of the change that published it.

  bool operator==(const Revision&) const = default;
};

struct Document {
  std::string id;
  std::string origin;     ///< The file that it was last read from.
  std::string file_hash;  ///< Of that file's bytes; empty where the file holds many documents.
  std::string source = "default";
  std::string kind;
  std::string jurisdiction;
  std::vector<std::string> scopes;
  bool removed = false;       ///< A removed document keeps its labels, so that a later ingest does not widen them.
  std::int64_t position = 0;  ///< Of its last change.
  Revision latest;

  bool operator==(const Document&) const = default;
};

/// These two apply no rights, and find removed documents too.
Result<std::optional<Document>> find_document(store::Reader& reader, std::string_view id);
Result<std::vector<Document>> documents_from(store::Reader& reader, std::string_view origin);

}  // namespace vouch::library
