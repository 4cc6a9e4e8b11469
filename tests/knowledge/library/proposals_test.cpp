#include "knowledge/library/decisions.hpp"
#include "knowledge/library/reading.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"
#include "support/shelf.hpp"

namespace vouch::library {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Proposals : public DatabaseTest {
 protected:
  void add(const std::string& id, const std::string& title, const Labels& labels = {}) {
    shelf.add(id, "# " + title + "\n\nA fee.", labels);
  }
  Passage passage_of(std::string_view id) {
    const PassageId first = first_passage_of(must(find_document(database(), id))->latest.key);
    return must(read_passage(database(), first, {.everything = true})).value();
  }
  std::vector<std::string> proposed(const access::Rights& rights = {.everything = true}) {
    std::vector<std::string> lines;
    for (const Proposal& one : must(list_proposals(database(), {}, rights))) {
      lines.push_back(one.document_id + (one.draft ? " draft" : "") +
                      (one.successors.empty() ? "" : " > " + one.successors.front().id));
    }
    return lines;
  }
  std::set<std::string> on(std::string_view date) { return shelf.documents_with("fee", {.as_of = day(date)}); }

  WordCounter counter;
  HashingEmbedder embedder;
  Shelf shelf{database(), counter, embedder};
  const Decider ada{"ada", shelf.today};
};

TEST_P(Proposals, MarkPassagesUntilTheyAreConfirmedInBulk) {
  add("c.md", "Travel Policy 2024", {.valid_from = day("2024-05-01")});
  add("a.md", "Travel Policy 2019");
  add("b.md", "Travel Policy 2021", {.valid_from = day("2021-01-01")});
  add("d.md", "Travel Policy 2026 (draft)");
  EXPECT_THAT(proposed(), ElementsAre("a.md > b.md", "b.md > c.md", "d.md draft"));
  EXPECT_EQ(passage_of("a.md").perhaps_superseded_on, day("2021-01-01"));
  EXPECT_EQ(passage_of("c.md").perhaps_superseded_on, std::nullopt);
  EXPECT_TRUE(passage_of("d.md").draft);

  EXPECT_EQ(must(decide(database(), {}, ada)).size(), 3);

  EXPECT_THAT(proposed(), IsEmpty());
  EXPECT_THAT(on("2020-12-31"), ElementsAre("a.md@1", "d.md@1"));
  EXPECT_THAT(on("2024-04-30"), ElementsAre("b.md@1", "d.md@1"));
  EXPECT_THAT(on("2024-05-01"), ElementsAre("c.md@1", "d.md@1"));
  EXPECT_EQ(passage_of("a.md").perhaps_superseded_on, std::nullopt);
  EXPECT_EQ(passage_of("b.md").valid_until, day("2024-04-30"));
  EXPECT_TRUE(passage_of("d.md").draft);
}

TEST_P(Proposals, OnceRejectedStayAway) {
  add("a.md", "Travel Policy 2019");
  add("b.md", "Travel Policy 2021 (draft)");
  must(decide(database(), {.confirms = false}, ada));
  EXPECT_FALSE(passage_of("b.md").draft);
  EXPECT_THAT(proposed(), ElementsAre("a.md > b.md"));
  EXPECT_EQ(passage_of("a.md").perhaps_superseded_on, Date::min());

  must(decide(database(), {.confirms = false, .documents = {"a.md"}}, ada));
  shelf.add("a.md", "# Travel Policy 2019\n\nA higher fee.");
  EXPECT_THAT(proposed(), IsEmpty());
  EXPECT_THAT(decide(database(), {.documents = {"a.md"}}, ada), FailsWith(ErrorCode::kNotFound, "no such proposal"));
}

TEST_P(Proposals, NeverCrossRightsSourcesOrJurisdictions) {
  add("a.md", "Travel Policy 2019");
  add("b.md", "Travel Policy 2021", {.scopes = Scopes{"hr"}});
  add("c.md", "Travel Policy 2022", {.source = "other"});
  add("d.md", "Travel Policy 2023", {.jurisdiction = "EU"});
  EXPECT_THAT(proposed(), IsEmpty());
  EXPECT_EQ(passage_of("a.md").perhaps_superseded_on, std::nullopt);
  EXPECT_THAT(supersede(database(), "a.md", "b.md", ada), FailsWith(ErrorCode::kInvalid, "source or scopes"));

  must(set_labels(database(), "a.md", {.scopes = Scopes{"hr"}}, shelf.today, "ada"));
  EXPECT_THAT(proposed({.scopes = {"hr"}}), ElementsAre("a.md > b.md"));
  EXPECT_THAT(proposed({}), IsEmpty());

  must(supersede(database(), "a.md", "b.md", ada));
  must(set_labels(database(), "a.md", {.scopes = Scopes{}}, shelf.today, "ada"));
  EXPECT_THAT(must(confirmed_successors(database(), "a.md", {})), IsEmpty());
}

TEST_P(Proposals, FilesOfOneTitleAreOrderedByTheirOwnDates) {
  shelf.add("x.md", "# 差旅办法\n\n本办法自2024年5月1日起施行，原《差旅办法》同时废止。");
  shelf.add("y.md", "# 差旅办法\n\n本办法自2021年5月1日起施行，原《差旅办法》同时废止。");
  EXPECT_THAT(proposed(), ElementsAre("y.md > x.md"));
}

VOUCH_ON_BOTH_DATABASES(Proposals);

}  // namespace
}  // namespace vouch::library
