#include "knowledge/library/schema.hpp"

namespace vouch::library {

store::Schema schema() {
  return {
      .feature = "library",
      .migrations = {{
          "CREATE TABLE counters (name TEXT PRIMARY KEY, value BIGINT NOT NULL)",

          R"(CREATE TABLE log_entries (
               log TEXT NOT NULL, position BIGINT NOT NULL, stamp TEXT NOT NULL, passages BIGINT NOT NULL,
               PRIMARY KEY (log, position)))",

          // `position` is that of the last change to the document or any of its revisions.
          R"(CREATE TABLE documents (
               id TEXT PRIMARY KEY, origin TEXT NOT NULL, file_hash TEXT NOT NULL, source TEXT NOT NULL,
               kind TEXT NOT NULL, jurisdiction TEXT NOT NULL, scopes TEXT NOT NULL, latest BIGINT NOT NULL,
               removed BIGINT NOT NULL, position BIGINT NOT NULL))",
          "CREATE INDEX documents_by_position ON documents (position)",
          "CREATE INDEX documents_by_origin ON documents (origin)",

          // `number` and `position` are NULL until the revision is published. `valid_from` is the date that was
          // stated, and `starts_on` the one that counts.
          R"(CREATE TABLE revisions (
               key BIGINT PRIMARY KEY, document_id TEXT NOT NULL, number BIGINT, position BIGINT, title TEXT NOT NULL,
               content_hash TEXT NOT NULL, passages BIGINT NOT NULL, valid_from BIGINT, valid_until BIGINT,
               starts_on BIGINT, removed BIGINT NOT NULL, ingested_at BIGINT NOT NULL))",
          "CREATE INDEX revisions_by_document ON revisions (document_id, number)",
          "CREATE INDEX revisions_by_position ON revisions (position)",
          "CREATE TABLE revision_texts (key BIGINT PRIMARY KEY, text TEXT NOT NULL)",

          R"(CREATE TABLE passages (
               id BIGINT PRIMARY KEY, revision_key BIGINT NOT NULL, start_byte BIGINT NOT NULL,
               section BIGINT NOT NULL, headings TEXT NOT NULL, place TEXT NOT NULL, scanned BIGINT NOT NULL,
               text TEXT NOT NULL))",
          "CREATE INDEX passages_by_revision ON passages (revision_key, id)",
      }},
  };
}

}  // namespace vouch::library
