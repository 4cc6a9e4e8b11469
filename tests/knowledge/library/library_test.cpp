#include <thread>

#include "knowledge/library/publish.hpp"
#include "knowledge/library/reading.hpp"
#include "knowledge/library/staging.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"
#include "support/shelf.hpp"

namespace vouch::library {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Library : public DatabaseTest {
 protected:
  std::set<std::string> on(std::string_view date) { return shelf.documents_with("fee", {.as_of = day(date)}); }
  std::set<std::string> for_scopes(Scopes scopes) {
    return shelf.documents_with("fee", {.rights = {.scopes = std::move(scopes)}, .as_of = shelf.today});
  }
  static Submission submission(const std::string& text) {
    return {.id = "a", .content = Content{.text = text, .hash = text, .passages = {{.span = {0, text.size()}}}}};
  }

  WordCounter counter;
  HashingEmbedder embedder;
  Shelf shelf{database(), counter, embedder};
};

TEST_P(Library, AFirstRevisionHasAlwaysBeenInForceAndAnEditStartsWhenIngested) {
  shelf.add("a.md", "The fee is 10.");
  shelf.add("a.md", "The fee is 12.");

  EXPECT_THAT(on("1990-01-01"), ElementsAre("a.md@1"));
  EXPECT_THAT(on("2025-05-31"), ElementsAre("a.md@1"));
  EXPECT_THAT(on("2025-06-01"), ElementsAre("a.md@2"));
}

TEST_P(Library, ARevisionAnnouncedForLaterIsNotTodays) {
  shelf.add("a.md", "The fee is 10.");
  shelf.add("a.md", "The fee is 12.", {.valid_from = day("2025-07-01")});

  EXPECT_THAT(on("2025-06-30"), ElementsAre("a.md@1"));
  EXPECT_THAT(on("2025-07-01"), ElementsAre("a.md@2"));
}

TEST_P(Library, AnExpiredRevisionDoesNotBringBackTheOneBefore) {
  shelf.add("a.md", "The fee is 10.");
  shelf.add("a.md", "The fee is 12.", {.valid_until = day("2025-08-31")});

  EXPECT_THAT(on("2025-08-31"), ElementsAre("a.md@2"));
  EXPECT_THAT(on("2025-09-01"), IsEmpty());
}

TEST_P(Library, AnEditThatKeepsItsDateDoesNotRewriteThePast) {
  shelf.add("a.md", "The fee is 10.", {.valid_from = day("2024-01-01")});
  shelf.add("a.md", "The fee is 12.", {.valid_from = day("2024-01-01")});

  EXPECT_THAT(on("2023-12-31"), IsEmpty());
  EXPECT_THAT(on("2024-06-01"), ElementsAre("a.md@1"));
  EXPECT_THAT(on("2025-06-01"), ElementsAre("a.md@2"));
}

TEST_P(Library, AScopedDocumentNeedsOneOfItsScopes) {
  shelf.add("open.md", "A fee.");
  shelf.add("closed.md", "A fee.", {.scopes = Scopes{"hr", "legal"}});

  EXPECT_THAT(for_scopes({}), ElementsAre("open.md@1"));
  EXPECT_THAT(for_scopes({"h", "sales"}), ElementsAre("open.md@1"));
  EXPECT_THAT(for_scopes({"legal"}), ElementsAre("closed.md@1", "open.md@1"));
}

TEST_P(Library, ScopesOutliveAnEditAndARemovalUnlessClearedOnPurpose) {
  shelf.add("a.md", "The fee is 10.", {.scopes = Scopes{"hr"}});
  shelf.add("a.md", "The fee is 12.");
  EXPECT_THAT(for_scopes({}), IsEmpty());

  must(remove_document(database(), "a.md"));
  shelf.add("a.md", "The fee is 12.");
  EXPECT_THAT(for_scopes({}), IsEmpty());

  EXPECT_EQ(shelf.add("a.md", "The fee is 12.", {.scopes = Scopes{}}).relabelled, 1);
  EXPECT_THAT(for_scopes({}), ElementsAre("a.md@3"));
}

TEST_P(Library, AnOldSpanOpensItsWordsUntilTheDocumentIsRemoved) {
  shelf.add("a.md", "The fee is 10.");
  const PassageId old = must(shelf.index.view(shelf.everything())).passages_with("fee").at(0);
  shelf.add("a.md", "No charge at all.");
  EXPECT_EQ(must(read_span(database(), old, {4, 13}, {})).text, "fee is 10");
  EXPECT_THAT(read_span(database(), old, {4, 99}, {}), FailsWith(ErrorCode::kNotFound, ""));

  must(remove_document(database(), "a.md"));
  EXPECT_THAT(read_span(database(), old, {4, 13}, {}), FailsWith(ErrorCode::kNotFound, ""));
  EXPECT_THAT(remove_document(database(), "a.md"), FailsWith(ErrorCode::kNotFound, "a.md"));
}

TEST_P(Library, StagedTextIsInvisible) {
  const std::vector one{submission("a fee")};
  const RevisionKey key = must(stage(database(), one)).at(0);

  EXPECT_FALSE(must(read_passage(database(), first_passage_of(key), {.everything = true})));
  EXPECT_FALSE(must(find_document(database(), "a")));
  EXPECT_THAT(on("2025-06-01"), IsEmpty());
}

TEST_P(Library, AnIngestThatBeganBeforeARemovalDoesNotUndoIt) {
  must(publish(database(), std::vector{submission("old fee")}, {.today = shelf.today}));
  const auto began_at = must(log_head(database(), kDocumentLog)).position;
  must(remove_document(database(), "a"));

  const auto late =
      must(publish(database(), std::vector{submission("new fee")}, {.today = shelf.today, .began_at = began_at}));

  EXPECT_EQ(late.at(0).effect, Effect::kRemovedMeanwhile);
  EXPECT_THAT(on("2025-06-01"), IsEmpty());
}

TEST_P(Library, AFirstIngestInFlightCanBeRemovedAndThenWritesNoMore) {
  const std::vector one{submission("a fee")};
  must(stage(database(), one));
  must(remove_document(database(), "a"));

  EXPECT_EQ(must(publish(database(), one, {.today = shelf.today})).at(0).effect, Effect::kRemovedMeanwhile);
  must(stage(database(), one));
  EXPECT_EQ(must(database().query("SELECT 1 FROM passages")).size(), 1);
  EXPECT_THAT(on("2025-06-01"), IsEmpty());
}

TEST_P(Library, RacingIngestsOfOneDocumentGetANumberEach) {
  {
    std::vector<std::jthread> writers;
    writers.reserve(6);
    for (int i = 0; i < 6; ++i) {
      writers.emplace_back([&, i] {
        const auto own = test_database().open();
        must(publish(*own, std::vector{submission("fee " + std::to_string(i))}, {.today = shelf.today}));
      });
    }
  }
  EXPECT_THAT(on("2025-06-01"), ElementsAre("a@6"));
}

VOUCH_ON_BOTH_DATABASES(Library);

}  // namespace
}  // namespace vouch::library
