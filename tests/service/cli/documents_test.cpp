#include <sys/stat.h>

#include <csignal>
#include <ranges>

#include "base/system/files.hpp"
#include "support/files_holding.hpp"
#include "support/installation.hpp"

namespace vouch {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Documents : public testing::Test {
 protected:
  Json ingest(std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"ingest", folder, "--no-wait"});
    return site.json(more);
  }
  void write(const std::string& name, std::string_view text) const { site.files().write("in/" + name, text); }

  const Installation site;
  const std::string folder = site.files().path() / "in";
};

TEST_F(Documents, AnOldCitationOpensItsWordsAndItsFileUntilRemoval) {
  const std::string first = std::string("# Library cards\n\n") + kCoveredAnswer + "\n";
  write("cards.md", first);
  site.json({"ingest", folder});
  const Json cited = site.json({"ask", kCovered})["citations"].at(0);
  write("cards.md", "# Library cards\n\nCards are free.\n");
  ingest();
  const std::vector<std::string> open{"documents",           "text",  "in\\cards.md/",    "--revision", "1", "--start",
                                      cited["start"].dump(), "--end", cited["end"].dump()};

  EXPECT_EQ(site.json(open)["text"], cited["quote"]);
  EXPECT_THAT(site.run({"documents", "diff", "in/cards.md"}).out,
              HasSubstr(std::string("\n-") + kCoveredAnswer + "\n+Cards are free.\n"));
  EXPECT_THAT(site.run({"documents", "show", "in/cards.md"}).out, AllOf(HasSubstr("Revision 1"), HasSubstr("until")));
  const std::string saved = site.files().path() / "saved.md";
  site.json({"documents", "original", "in/cards.md", "--revision", "1", "--output", saved});
  EXPECT_EQ(must(system::read_file(saved, 999)), first);
  EXPECT_THAT(site.run({"documents", "original", "in/cards.md", "--output", saved}), ExitsWith(1, "exists already"));
  EXPECT_THAT(site.run({"documents", "text", "in/cards.md", "--end", "999"}), ExitsWith(1, "no span"));

  EXPECT_EQ(site.run({"documents", "remove", "in/cards.md"}).out, "Removed in/cards.md.\n");
  EXPECT_THAT(site.run(open), ExitsWith(1, "there is no document"));
}

TEST_F(Documents, RightsChangeAtOnceAndAreAudited) {
  write("a.md", "# Quokka\n\nText.");
  ingest();
  const auto guest_lists = [&] { return site.json({"documents", "list", "--user", "guest"})["documents"].size(); };
  EXPECT_EQ(guest_lists(), 1);

  site.json({"documents", "set", "in/a.md", "--scope", "hr", "--valid-until", "2099-01-01"});
  EXPECT_EQ(guest_lists(), 0);
  for (const char* command : {"show", "text", "diff", "original"}) {
    EXPECT_EQ(site.run({"documents", command, "in/a.md", "--user", "guest"}).err,
              "vouch: there is no document \"in/a.md\"\n");
  }
  EXPECT_EQ(site.json({"documents", "set", "in/a.md", "--clear", "valid_until"})["valid_until"], nullptr);
  site.key_for("lin", {"--scope", "hr"});

  const std::string log = site.run({"audit"}).out;
  std::vector<Json> entries;
  std::vector<std::string> actions;
  for (const auto line : std::views::split(std::string_view(log).substr(0, log.size() - 1), '\n')) {
    actions.push_back(entries.emplace_back(Json::parse(line.begin(), line.end()))["action"]);
  }
  ASSERT_THAT(actions, ElementsAre("added", "relabelled", "relabelled", "key_created"));
  EXPECT_EQ(entries[1]["before"]["scopes"], Json::array());
  EXPECT_EQ(entries[1]["after"]["scopes"], Json::array({"hr"}));
  EXPECT_THAT(log, Not(HasSubstr("Quokka")));
}

TEST_F(Documents, ARepealedRuleIsFoundOnlyAsOfItsTime) {
  write("old.md", "# 差旅办法2021\n\n住宿标准为每晚300元。");
  write("new.md", "# 差旅办法2024修订\n\n住宿标准为每晚500元。\n\n本办法自2024年5月1日起施行。");
  ingest();
  EXPECT_THAT(site.run({"proposals", "list"}).out, HasSubstr("in/old.md: superseded by in/new.md"));
  EXPECT_THAT(site.run({"proposals", "confirm"}), ExitsWith(1, "all"));
  EXPECT_THAT(site.run({"proposals", "confirm", "--all"}).out, HasSubstr("1 proposal confirmed."));

  EXPECT_THAT(site.run({"search", "住宿标准"}).out, AllOf(HasSubstr("500"), Not(HasSubstr("300"))));
  EXPECT_THAT(site.run({"search", "住宿标准", "--as-of", "2024-04-30"}).out,
              AllOf(HasSubstr("300"), Not(HasSubstr("500"))));
  EXPECT_EQ(site.json({"documents", "supersede", "in/old.md", "--by", "in/new.md", "--undo"})["superseded_on"],
            nullptr);
}

TEST_F(Documents, SyncKeepsWhatIsInAFolderThatCannotBeRead) {
  for (const char* name : {"a.md", "gone.md", "locked/b.md"}) write(name, "Text.");
  ingest();
  fs::remove(folder + "/gone.md");
  chmod((folder + "/locked").c_str(), 0);
  const Ended ended = Process({.arguments = {"ingest", folder, "--sync", "--no-wait"},
                               .environment = site.environment(),
                               .unprivileged = true})
                          .wait();
  chmod((folder + "/locked").c_str(), 0700);

  EXPECT_THAT(ended, ExitsWith(1, "cannot be read"));
  EXPECT_THAT(ended.out, HasSubstr("1 removed"));
  EXPECT_EQ(site.json({"documents", "list"})["documents"].size(), 2);
}

TEST_F(Documents, AWatchFollowsTheFolderAndEndsOnASignal) {
  write("a.md", "Text.");
  Process watch({.arguments = {"ingest", folder, "--watch", "--no-wait", "--scope", "hr", "--json"},
                 .environment = site.environment()});
  const auto next_report = [&] { return Json::parse(watch.read_line()); };
  EXPECT_EQ(next_report()["added"], 1);

  fs::rename(site.files().write("elsewhere/b.md", "More text.").parent_path(), folder + "/new");
  EXPECT_EQ(next_report()["added"], 1);
  EXPECT_EQ(site.json({"documents", "show", "in/new/b.md"})["scopes"], Json::array({"hr"}));
  fs::remove(folder + "/new/b.md");
  EXPECT_EQ(next_report()["removed"], 1);

  watch.signal(SIGTERM);
  EXPECT_EQ(watch.wait().status, 0);
}

TEST_F(Documents, APurgeLeavesNoWordInTheDataFolderOfARunningServer) {
  write("cards.md", std::string("# Library cards of Quokkaville\n\n") + kCoveredAnswer + " Pay in Quokkaville.\n");
  write("other.md", "# Hours\n\nThe library opens at nine.");
  site.json({"ingest", folder});
  const Served server = site.serve();
  const Json answer = server.ask(kCovered);
  ASSERT_THAT(answer.dump(), HasSubstr("Quokkaville"));
  server.post("/v1/ask", {{"question", "And for a child?"}, {"conversation_id", answer["conversation_id"]}});
  ASSERT_EQ(server.ask(kUncovered)["status"], "escalated");
  ASSERT_THAT(files_holding(site.data(), "Quokkaville"), Not(IsEmpty()));

  site.json({"documents", "remove", "in/cards.md", "--purge"});

  for (const char* word : {"uokkavill", "12 euros"}) EXPECT_THAT(files_holding(site.data(), word), IsEmpty()) << word;
  EXPECT_THAT(server.get("/v1/runs/" + text_of(answer["run_id"]) + "?trace=true").dump(), Not(HasSubstr("euros")));
  EXPECT_EQ(server.post("/v1/search", {{"query", "library"}})["results"].size(), 1);
}

TEST_F(Documents, IngestKnowsTheEmbeddersIdWithoutLoadingIt) {
  write("a.md", "Text.");
  ingest();
  const auto jobs = [&] { return must(site.open_database()->query("SELECT id FROM jobs")).size(); };
  EXPECT_EQ(jobs(), 1);
  site.json({"ingest", folder});
  EXPECT_EQ(jobs(), 0);
}

TEST_F(Documents, ExtractPrintsWhatItCouldReadAndFailsForTheRest) {
  const Ended ended = site.run({"extract", site.files().write("a.jsonl", "{\"_id\":1,\"text\":\"Good.\"}\n{bad\n")});
  EXPECT_THAT(ended, ExitsWith(1, "line 2"));
  EXPECT_EQ(ended.out, "Good.\n");
}

}  // namespace
}  // namespace vouch
