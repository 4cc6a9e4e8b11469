#include "knowledge/ingest/uploads.hpp"
#include "knowledge/library/originals.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"
#include "support/shelf.hpp"

namespace vouch::ingest {
namespace {

namespace fs = std::filesystem;
using library::Scopes;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Folders : public DatabaseTest {
 protected:
  fs::path at(const fs::path& name) const { return shelf.files.path() / name; }
  void write(const fs::path& name, std::string_view text) const { shelf.files.write(name, text); }
  Report load(const fs::path& path, const library::Labels& labels = {}) {
    return shelf.load({.paths = {at(path)}, .labels = labels});
  }
  Report sync() { return shelf.load({.paths = {at("in")}, .sync = true}); }
  library::Document document(std::string_view id) { return must(library::find_document(database(), id)).value(); }
  std::set<std::string> fees() { return shelf.documents_with("fee", shelf.everything()); }
  void set(std::string_view id, const library::Labels& labels) {
    must(library::set_labels(database(), id, labels, shelf.today, "ada"));
  }
  std::string original_of(std::string_view id) {
    std::string bytes;
    must(library::read_original(database(), document(id).latest, [&](std::string_view part) -> Result<void> {
      bytes += part;
      return {};
    }));
    return bytes;
  }

  WordCounter counter;
  HashingEmbedder embedder;
  Shelf shelf{database(), counter, embedder};
  Uploader uploader{{shelf.queue, shelf.ingester, [&] { return shelf.today; }}};
};

TEST_P(Folders, EachLabelComesFromFlagsFrontMatterTheNearestSourceFileOrTheWording) {
  write("in/vouch-source.yaml", "source: rules\nkind: policy\njurisdiction: CN\ndescription: Staff rules\n");
  write("in/eu/vouch-source.yaml", "\xEF\xBB\xBFjurisdiction: EU\r\nvalid-until: 2030-01-01\r\n");
  write("in/eu/a.md", "---\nkind: faq\n---\nA fee. 本办法自2024年5月1日起施行，有效期至2026年4月30日。");

  EXPECT_THAT(load("in/eu/a.md", {.source = "notices"}).skipped, IsEmpty());

  const library::Document a = document("a.md");
  EXPECT_THAT((std::vector{a.source, a.kind, a.jurisdiction, a.description}),
              ElementsAre("notices", "faq", "EU", "Staff rules"));
  EXPECT_EQ(a.latest.valid_from, day("2024-05-01"));
  EXPECT_EQ(a.latest.valid_until, day("2030-01-01"));
}

TEST_P(Folders, AChangedSourceFileReachesUnchangedFilesAndAnUnchangedOneUndoesNothing) {
  write("in/vouch-source.yaml", "scopes: [hr]\nkind: policy\nvalid_until: 2020-01-01");
  write("in/a.md", "A fee.");
  load("in");
  write("in/vouch-source.yaml", "scopes: hr, legal\nkind: policy");
  EXPECT_EQ(load("in").relabelled, 1);
  EXPECT_THAT(document("in/a.md").scopes, ElementsAre("hr", "legal"));
  EXPECT_THAT(fees(), ElementsAre("in/a.md@1"));

  set("in/a.md", {.kind = "faq", .scopes = Scopes{"board"}});
  EXPECT_EQ(load("in").unchanged, 1);
  EXPECT_EQ(document("in/a.md").kind, "faq");
  EXPECT_THAT(document("in/a.md").scopes, ElementsAre("board"));
}

TEST_P(Folders, ABrokenSourceFileFailsItsFilesWithTheLine) {
  write("in/hr/deep/a.md", "A fee.");
  write("in/b.md", "A fee.");
  for (const auto& [yaml, words] : {std::pair{"kind: x\nscoeps: [hr]", "vouch-source.yaml:2: unknown key \"scoeps\""},
                                    {"scopes: [hr", "not valid YAML"},
                                    {"scopes：hr", "ASCII colon"},
                                    {"scopes:", "is blank"},
                                    {"valid_from: 01/02/2024", "is not a date"}}) {
    write("in/hr/vouch-source.yaml", yaml);
    EXPECT_THAT(load("in").failed.at(0).message, HasSubstr(words));
    EXPECT_THAT(fees(), ElementsAre("in/b.md@1"));
  }
}

TEST_P(Folders, FilesCanOnlyNarrowWhatAnOperatorClosed) {
  write("in/a.md", "A fee.");
  load("in", {.scopes = Scopes{"hr", "legal"}});
  write("in/a.md", "---\nscopes: staff, hr\n---\nA fee.");
  write("in/new/b.md", "A fee.");
  write("in/c.md", "---\nscopes: staff\n---\nA fee.");
  write("in/open/vouch-source.yaml", "scopes: staff");
  write("in/open/d.md", "A fee.");

  const Report report = load("in");

  EXPECT_THAT(document("in/a.md").scopes, ElementsAre("hr"));
  EXPECT_THAT(document("in/new/b.md").scopes, ElementsAre("hr", "legal"));
  EXPECT_THAT(fees(), ElementsAre("in/a.md@1", "in/new/b.md@1"));
  ASSERT_EQ(report.failed.size(), 2);
  EXPECT_THAT(report.failed[0].message, HasSubstr("closed to all except \"hr\", \"legal\""));
}

TEST_P(Folders, DeletingOrRenamingOpensNothing) {
  write("in/vouch-source.yaml", "scopes: [staff, hr]");
  write("in/hr/vouch-source.yaml", "scopes: hr");
  write("in/hr/a.md", "A fee.");
  write("in/b.md", "---\nscopes: hr\n---\nA fee.");
  write("in/c.md", "Another fee.");
  sync();
  set("in/c.md", {.scopes = Scopes{"hr"}});

  fs::remove(at("in/hr/vouch-source.yaml"));
  write("in/b.md", "A fee.");
  fs::rename(at("in/c.md"), at("in/d.md"));
  sync();

  for (const char* id : {"in/hr/a.md", "in/b.md", "in/d.md"}) EXPECT_THAT(document(id).scopes, ElementsAre("hr")) << id;
}

TEST_P(Folders, NewScopesReachTextWhoseFileIsBrokenOrGone) {
  for (const char* name : {"in/a.md", "in/b.md", "in/c.md"}) write(name, "A fee.");
  load("in");
  write("in/a.md", "");
  fs::remove(at("in/b.md"));

  EXPECT_EQ(load("in", {.scopes = Scopes{"hr"}}).relabelled, 3);
  EXPECT_THAT(shelf.documents_with("fee", {.as_of = shelf.today}), IsEmpty());
}

TEST_P(Folders, SyncRemovesOnlyWhatIsCertainlyGone) {
  const std::string x = R"({"_id":"x","text":"A fee."})";
  for (const char* name : {"in/gone.md", "in/broken.md", "in2/other.md", "in/\xB2\xE2\xCA\xD4.md"})
    write(name, "A fee.");
  write("in/c.jsonl", x + "\n" + R"({"_id":"y","text":"A fee."})");
  load("in2");
  sync();
  fs::remove(at("in/gone.md"));
  write("in/broken.md", "");
  write("in/\xB2\xE2\xCA\xD4.md", "");
  write("in/c.jsonl", x + "\n" + R"({"_id":"y","te)");

  EXPECT_EQ(load("in").removed, 0);
  EXPECT_EQ(sync().removed, 1);
  EXPECT_TRUE(document("in/gone.md").removed);
  write("in/c.jsonl", x);
  EXPECT_EQ(sync().removed, 1);
  EXPECT_TRUE(document("y").removed);
  EXPECT_EQ(fees().size(), 4);
}

TEST_P(Folders, SyncRefusesAFolderThatIsMissingOrHasBecomeEmpty) {
  write("in/a.md", "A fee.");
  sync();
  fs::remove(at("in/a.md"));
  EXPECT_THAT(shelf.ingester.ingest({.paths = {at("in")}, .sync = true}), FailsWith(ErrorCode::kInvalid, "no longer"));
  fs::remove(at("in"));
  EXPECT_THAT(shelf.ingester.ingest({.paths = {at("in")}, .sync = true}), FailsWith(ErrorCode::kInvalid, "missing"));
  EXPECT_THAT(fees(), ElementsAre("in/a.md@1"));
}

TEST_P(Folders, AWatchBringsBackARemovedDocumentOnlyIfItsFileChanges) {
  write("in/a.md", "A fee.");
  Watching watching;
  const Request round{.paths = {at("in")}, .sync = true, .watching = &watching};
  shelf.load(round);
  must(library::remove_document(database(), "in/a.md"));

  EXPECT_EQ(shelf.load(round).skipped.size(), 1);
  write("in/a.md", "A new fee.");
  EXPECT_EQ(shelf.load(round).added, 1);
}

TEST_P(Folders, NamesFromWindowsArchivesReadAsPaths) {
  write("in/rules\\cards.txt", "A fee.");
  write("in/\xB0\xEC\xB7\xA8.txt", "A fee.");
  write("in/rules\\~$cards.txt", "A fee.");
  load("in");

  EXPECT_THAT(fees(), ElementsAre("in/%B0%EC%B7%A8.txt@1", "in/rules/cards.txt@1"));
  EXPECT_EQ(document("in/rules/cards.txt").latest.title, "cards");
  EXPECT_EQ(sync().unchanged, 2);
}

TEST_P(Folders, TheOriginalIsTheFileAsLastSavedHoweverManyPartsItTakes) {
  const std::string padded = "A fee." + std::string(2 * library::kPartBytes, '\n');
  shelf.add("a.txt", padded);
  EXPECT_TRUE(original_of("a.txt") == padded);

  EXPECT_EQ(shelf.add("a.txt", "A fee.").unchanged, 1);
  EXPECT_EQ(original_of("a.txt"), "A fee.");
  EXPECT_EQ(must(database().query("SELECT 1 FROM originals")).size(), 1);
}

TEST_P(Folders, UploadsOfOneDocumentTakeEffectInOrderUnlessItIsRemovedFirst) {
  const auto upload = [&](const char* id, const char* bytes) {
    must(accept_upload(database(), {.id = id, .name = "a.md", .bytes = bytes, .document_id = "a"}));
  };
  upload("u1", "An old fee.");
  upload("u2", "A new fee.");
  must(uploader.finish("u2"));
  EXPECT_EQ(original_of("a"), "A new fee.");
  EXPECT_THAT(fees(), ElementsAre("a@2"));

  upload("u3", "A late fee.");
  must(library::remove_document(database(), "a"));
  must(uploader.finish("u3"));
  EXPECT_EQ(must(find_upload(database(), "u3")).status, "cancelled");
  EXPECT_THAT(fees(), IsEmpty());
}

VOUCH_ON_BOTH_DATABASES(Folders);

}  // namespace
}  // namespace vouch::ingest
