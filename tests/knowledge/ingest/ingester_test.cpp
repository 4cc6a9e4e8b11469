#include <format>

#include "support/databases.hpp"
#include "support/results.hpp"
#include "support/shelf.hpp"

namespace vouch::ingest {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Ingest : public DatabaseTest {
 protected:
  std::set<std::string> with(std::string_view word) { return shelf.documents_with(word, shelf.everything()); }
  std::size_t pending() { return must(shelf.index.view(shelf.everything())).awaiting_vectors(); }
  Report load(const fs::path& path) { return shelf.load({.paths = {shelf.files.path() / path}}); }
  static std::string paragraphs(int first, int last) {
    std::string text;
    for (int i = first; i < last; ++i)
      text += std::format("Rule {} says that a clerk must sign form {} before the end of each day.\n\n", i, i * 7);
    return text;
  }

  WordCounter counter;
  HashingEmbedder embedder;
  Shelf shelf{database(), counter, embedder};
};

TEST_P(Ingest, NamesDocumentsFromTheFolderGivenAndListsWhatItLeavesOut) {
  shelf.files.write("policies/cards/a.MD", "A fee.");
  shelf.files.write("policies/program.exe", "MZ");
  shelf.files.write("policies/.hidden.md", "A fee.");
  shelf.files.write("policies/empty.txt", "");
  fs::create_symlink(shelf.files.write("secret.md", "A fee."), shelf.files.path() / "policies/link.md");

  const Report report = load("policies/");

  EXPECT_THAT(with("fee"), ElementsAre("policies/cards/a.MD@1"));
  EXPECT_EQ(report.skipped.size(), 3);
  ASSERT_EQ(report.failed.size(), 1);
  EXPECT_EQ(report.failed[0].path.filename(), "empty.txt");
}

TEST_P(Ingest, UnchangedTextWritesNothingHoweverItIsSaved) {
  shelf.add("a.md", "A fee.\n");
  const auto head = must(library::log_head(database(), library::kDocumentLog));
  EXPECT_EQ(shelf.add("a.md", "A fee.\n").unchanged, 1);
  EXPECT_EQ(must(library::log_head(database(), library::kDocumentLog)), head);

  EXPECT_EQ(shelf
                .add("a.md",
                     "\xEF\xBB\xBF"
                     "A fee.\r\n")
                .unchanged,
            1);
  EXPECT_THAT(with("fee"), ElementsAre("a.md@1"));
}

TEST_P(Ingest, TwoFilesOfOneNameAreTwoDocuments) {
  shelf.add("hr/rules.md", "A fee.");
  const Report second = shelf.add("it/rules.md", "Another fee.");

  EXPECT_THAT(with("fee"), ElementsAre("it/rules.md@1", "rules.md@1"));
  EXPECT_THAT(second.notices.at(0).message, HasSubstr("it/rules.md"));
}

TEST_P(Ingest, AFileKeepsItsIdWhenReachedAnotherWayOrMoved) {
  shelf.add("old/docs/a.md", "A fee.");
  EXPECT_EQ(load("old/docs").unchanged, 1);
  fs::rename(shelf.files.path() / "old", shelf.files.path() / "new");
  EXPECT_EQ(load("new/docs/a.md").unchanged, 1);
  EXPECT_EQ(shelf.add("new/docs/a.md", "A new fee.").revised, 1);
  EXPECT_THAT(with("fee"), ElementsAre("a.md@2"));
}

TEST_P(Ingest, JsonLinesAreADocumentEachAndABadLineLosesNoOther) {
  const Report report =
      shelf.add("c.jsonl",
                "{\"_id\":\"x\",\"text\":\"A fee.\"}\nnonsense\n{\"_id\":\"y\",\"title\":\"Fee\",\"text\":\"Ten.\"}\n");

  EXPECT_THAT(with("fee"), ElementsAre("x@1", "y@1"));
  EXPECT_THAT(report.failed.at(0).message, HasSubstr("line 2"));
}

TEST_P(Ingest, FrontMatterLabelsADocumentAndFlagsWin) {
  const std::string text = "---\nScopes: [hr]\nvalid-from: 2024年5月1日\nsource: rules\n---\nA fee.";
  shelf.add("a.md", text, {.source = "notices"});

  const auto document = must(library::find_document(database(), "a.md")).value();
  EXPECT_THAT(document.scopes, ElementsAre("hr"));
  EXPECT_EQ(document.latest.valid_from, day("2024-05-01"));
  EXPECT_EQ(document.source, "notices");
}

TEST_P(Ingest, AnAmbiguousDateFailsItsFile) {
  EXPECT_THAT(shelf.add("a.md", "---\nvalid_from: 01/02/2024\n---\nA fee.").failed.at(0).message,
              HasSubstr("valid_from: \"01/02/2024\""));
  EXPECT_THAT(with("fee"), IsEmpty());
}

TEST_P(Ingest, RefusesAWrongRequestWhole) {
  const fs::path file = shelf.files.write("a.md", "A fee.");
  EXPECT_THAT(shelf.ingester.ingest({.paths = {shelf.files.path()}, .id = "x"}),
              FailsWith(ErrorCode::kInvalid, "one file"));
  EXPECT_THAT(shelf.ingester.ingest({.paths = {file}, .labels = {.scopes = std::vector<std::string>{"a,b"}}}),
              FailsWith(ErrorCode::kInvalid, "comma"));
}

TEST_P(Ingest, KeywordsWorkBeforeTheVectorsAndIngestingAgainFinishesThem) {
  shelf.files.write("a.md", "A fee.");
  load("a.md");
  EXPECT_THAT(with("fee"), ElementsAre("a.md@1"));
  EXPECT_EQ(pending(), 1);

  shelf.add("a.md", "A fee.");
  EXPECT_EQ(pending(), 0);
}

TEST_P(Ingest, AFailedEmbeddingJobGoesOnFromWhereItStopped) {
  shelf.files.write("a.md", paragraphs(0, 1200));
  const Report report = load("a.md");
  embedder.fail_after = 100;
  EXPECT_THAT(shelf.embedding.finish(report.changes), FailsWith(ErrorCode::kUnavailable, "down"));
  ASSERT_GT(embedder.passages_embedded, 0);

  embedder.fail_after = SIZE_MAX;
  must(shelf.embedding.finish(report.changes));
  EXPECT_EQ(embedder.passages_embedded, report.passages);
  EXPECT_EQ(pending(), 0);
}

TEST_P(Ingest, AnEditEmbedsOnlyThePassagesNearIt) {
  ASSERT_GT(shelf.add("a.md", paragraphs(0, 1200)).passages, 140);
  embedder.passages_embedded = 0;
  shelf.add("a.md", paragraphs(0, 20) + "A new paragraph, of some length, that moves each of the later cuts.\n\n" +
                        paragraphs(20, 1200));

  EXPECT_LE(embedder.passages_embedded, 25);
  EXPECT_EQ(pending(), 0);
}

TEST_P(Ingest, AnotherEmbedderGetsVectorsOfItsOwnBesideTheOld) {
  const Report report = shelf.add("a.md", "A fee.");
  const HashingEmbedder other("other");
  Shelf changed(database(), counter, other);
  EXPECT_EQ(must(changed.index.view(shelf.everything())).awaiting_vectors(), 1);

  must(changed.embedding.finish(report.changes));
  EXPECT_EQ(must(changed.index.view(shelf.everything())).awaiting_vectors(), 0);
  EXPECT_EQ(pending(), 0);
}

VOUCH_ON_BOTH_DATABASES(Ingest);

}  // namespace
}  // namespace vouch::ingest
