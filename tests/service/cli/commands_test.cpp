#include <sys/stat.h>

#include "base/system/files.hpp"
#include "service/cli/terminal.hpp"
#include "support/installation.hpp"

namespace vouch {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Commands : public testing::TestWithParam<Backend> {
 protected:
  Installation site{GetParam()};
};

TEST_P(Commands, AnswerEscalateResolveAndExplain) {
  site.load_handbook();
  EXPECT_THAT(site.run({"ask", kCovered}).out,
              AllOf(HasSubstr(kCoveredAnswer), HasSubstr("[1] Library cards"), HasSubstr("revision 1")));
  const Ended escalated = site.run({"ask", kUncovered, "--user", "ada"});
  EXPECT_EQ(escalated.status, 0);
  const Json ticket = site.json({"tickets", "list"})["tickets"].at(0);
  EXPECT_THAT(escalated.out, AllOf(HasSubstr(text_of(ticket["id"])), HasSubstr("not an answer")));
  EXPECT_THAT(site.run({"tickets", "show", ticket["id"]}).out, AllOf(HasSubstr(kUncovered), HasSubstr("ada")));

  EXPECT_THAT(site.run({"tickets", "claim", ticket["id"], "--user", "ada"}), ExitsWith(1, "expert"));
  const Json resolved =
      site.json({"tickets", "resolve", ticket["id"], "--answer", "Olympus Mons.", "--user", "lin", "--role", "expert"});
  EXPECT_EQ(resolved["run"]["answer"], "Olympus Mons.");
  EXPECT_THAT(site.run({"tickets", "resolve", ticket["id"], "--answer", "Etna."}),
              ExitsWith(1, "already resolved by lin"));

  EXPECT_THAT(site.run({"runs", "show", ticket["run_id"]}).out,
              AllOf(HasSubstr("answered by lin"), HasSubstr("→ escalate: confidence"), HasSubstr("Search 1: ")));
  EXPECT_EQ(site.json({"runs", "list", "--user", "ada"})["runs"].size(), 1);
  EXPECT_EQ(site.json({"tickets", "list"})["tickets"], Json::array());
}

VOUCH_ON_BOTH_DATABASES(Commands);

TEST(Usage, FaultsExitWithTwoAndAreJsonWhenAsked) {
  const Installation site;
  const std::vector<std::pair<std::vector<std::string>, std::string>> wrong{
      {{}, "give one of the commands"},
      {{"tickets"}, "\"resolve\""},
      {{"tikets", "list"}, "the nearest is \"tickets\""},
      {{"ask"}, "QUESTION is required"},
      {{"ask", ""}, "QUESTION is empty"},
      {{"ask", "\xff"}, "not valid UTF-8"},
      {{"ask", std::string(5000, 'a')}, "longer than 4000"},
      {{"ask", "two", "words"}, "in quotes"},
      {{"ask", "Why?", "--verbose"}, "unknown option --verbose"},
      {{"ask", "Why?", "--scope", "payroll"}, "need --user"},
      {{"ask", "Why?", "--user", ""}, "--user is empty"},
      {{"ask", "Why?", "--as-of", "yesterday"}, "--as-of"},
      {{"search", "x", "--top", "0"}, "--top must be"},
      {{"serve", "--port", "99999"}, "--port"},
      {{"keys", "create", "--user", "ada", "--scope", "a,b"}, "comma"},
  };
  for (auto [arguments, words] : wrong) {
    const Ended ended = site.run(arguments);
    EXPECT_THAT(ended, ExitsWith(2, words));
    EXPECT_EQ(ended.out, "");
    arguments.insert(arguments.begin(), "--json");
    EXPECT_THAT(text_of(Json::parse(site.run(arguments).out)["error"]["message"]), HasSubstr(words));
  }
  EXPECT_TRUE(fs::is_empty(site.data()));
}

TEST(Usage, CommonOptionsGoAnywhereAndTheDataFolderIsPrivate) {
  const Installation site;
  const fs::path other = site.files().path() / "other";
  site.run({"--data", other, "keys", "--json", "create", "--scope", "b", "--user", "keys", "--scope", "a"}).json();

  EXPECT_EQ(site.json({"keys", "list", "--data", other})["keys"].at(0)["scopes"], Json({"a", "b"}));
  EXPECT_EQ(fs::status(other).permissions(), fs::perms::owner_all);
  EXPECT_THAT(site.run({"runs", "show", "keys"}), ExitsWith(1, "no run \"keys\""));
  EXPECT_THAT(site.run({"runs", "show", "[a,b]"}), ExitsWith(1, "no run \"[a,b]\""));
  EXPECT_THAT(site.run({"runs", "show", "--", "-5"}), ExitsWith(1, "no run \"-5\""));
  EXPECT_THAT(site.run({"--version"}).out, testing::MatchesRegex("vouch [0-9.]+\n"));
  EXPECT_THAT(site.run({"tickets", "resolve", "--help"}).out, HasSubstr("--answer"));
  EXPECT_THAT(site.run({"graph"}).out, HasSubstr("flowchart"));
}

TEST(Usage, AWrongSettingIsNamed) {
  const Installation site;
  EXPECT_THAT(site.run({"keys", "list"}, {{"VOUCH_DATABSE_URL", "x"}}),
              ExitsWith(0, "the nearest is VOUCH_DATABASE_URL"));
  EXPECT_EQ(site.run({"keys", "list"}, {{"VOUCH_SERVICE_HOST", "x"}}).err, "");
  std::ofstream(site.data() / "vouch.yaml") << "port: 1\nqeue: 3\n";
  EXPECT_THAT(site.run({"keys", "list"}), ExitsWith(2, "vouch.yaml:2: unknown setting \"qeue\""));
}

TEST(Models, WhenMissingStopOnlyTheCommandsThatNeedThem) {
  const Installation site;
  const Environment no_models{{"XDG_CACHE_HOME", site.files().path()}};
  const std::string ticket = site.json({"ask", kUncovered})["ticket"]["id"];

  EXPECT_THAT(site.run({"ask", kCovered}, no_models), ExitsWith(1, "vouch models pull"));
  EXPECT_THAT(site.run({"ingest", site.files().write("a.txt", "Text.")}, no_models), ExitsWith(1, "vouch models pull"));
  EXPECT_THAT(site.run({"serve", "--port", "0"}, no_models), ExitsWith(1, "vouch models pull"));
  EXPECT_THAT(site.run({"tickets", "resolve", ticket, "--answer", "Olympus Mons."}, no_models), ExitsWith(0, ""));
  EXPECT_EQ(site.run({"runs", "list", "--json"}, no_models).json()["runs"].size(), 1);
}

TEST(Ingest, ListsWhatFailedOrWasSkippedAndLoadsTheRest) {
  const Installation site;
  site.files().write("in/good.md", kCoveredAnswer);
  site.files().write("in/bad.jsonl", "{not json\n");
  site.files().write("in/tool.exe", "MZ");

  const Ended ended = site.run({"ingest", site.files().path() / "in"});

  EXPECT_THAT(ended, ExitsWith(1, "bad.jsonl"));
  EXPECT_THAT(ended.out, AllOf(HasSubstr("tool.exe"), HasSubstr("1 document added, 1 failed")));
  EXPECT_EQ(site.run({"extract", site.files().path() / "in/good.md"}).out, std::string(kCoveredAnswer) + "\n");
  EXPECT_THAT(site.run({"extract", site.files().path() / "in/bad.jsonl"}), ExitsWith(1, "bad.jsonl"));
}

TEST(Ingest, TakesEachPathAsItIsWritten) {
  const Installation site;
  const Ended ended = site.run({"ingest", "[2024]a,b[final]", "--source", "notices", "second", "third", "--no-wait"});
  EXPECT_THAT(ended, ExitsWith(1, "vouch: [2024]a,b[final]: "));
  EXPECT_THAT(ended.out, HasSubstr("3 failed"));
}

TEST(Ingest, KeepsScopesUntilTheyAreClearedOnPurpose) {
  const Installation site;
  const std::string file = site.files().path() / "bonus.md";
  const auto guest_finds = [&] { return site.json({"search", "bonus", "--user", "guest"})["results"].size(); };
  site.load_secret();

  EXPECT_EQ(site.json({"ingest", file})["unchanged"], 1);
  EXPECT_EQ(guest_finds(), 0);
  EXPECT_THAT(site.run({"ingest", file, "--public", "--scope", "a"}), ExitsWith(1, "not both"));
  EXPECT_EQ(site.json({"ingest", file, "--public"})["relabelled"], 1);
  EXPECT_EQ(guest_finds(), 1);
}

TEST(Disk, WhenFullOrReadOnlyIsNamedAndNothingIsLost) {
  const Installation site;
  site.load_handbook();
  const std::string ticket = site.json({"ask", kUncovered})["ticket"]["id"];
  std::string long_text;
  for (int i = 0; i < 3000; ++i) long_text += "Shelf " + std::to_string(i) + " holds atlases and old maps.\n\n";
  const std::vector<std::string> ingest{"ingest", site.files().write("shelves.txt", long_text), "--no-wait"};
  const std::vector<std::string> resolve{"tickets", "resolve", ticket, "--answer", "Olympus Mons."};

  EXPECT_THAT(Process({.arguments = ingest, .environment = site.environment(), .file_size_limit = 64 << 10}).wait(),
              ExitsWith(1, site.data().string()));
  EXPECT_THAT(Process({.arguments = resolve, .environment = site.environment(), .file_size_limit = 0}).wait(),
              ExitsWith(1, site.data().string()));
  chmod(site.data().c_str(), 0500);
  const Ended read_only =
      Process({.arguments = resolve, .environment = site.environment(), .unprivileged = true}).wait();
  chmod(site.data().c_str(), 0700);
  EXPECT_THAT(read_only, AllOf(ExitsWith(1, site.data().string() + " as user "), ExitsWith(1, "chmod")));

  const Json answer = site.json({"ask", kCovered});
  EXPECT_EQ(answer["status"], "answered");
  EXPECT_THAT(answer.dump(), Not(HasSubstr("atlases")));
  EXPECT_EQ(site.json(resolve)["status"], "resolved");
}

TEST(Terminal, NeverGetsAUsersControlCharacters) {
  EXPECT_EQ(cli::printable("a\x1b[2J\r\u009b\x7f\xe2\x80\xae\xff\t中\n"),
            "a\\u001b[2J\\u000d\\u009b\\u007f\\u202e\uFFFD\t中\n");

  const Installation site;
  const std::string question = "Which \x1b[2J volcano\u009b is\nthe tallest?";
  EXPECT_EQ(site.json({"ask", question})["question"], question);
  for (const char* group : {"tickets", "runs"}) {
    const std::string listed = site.run({group, "list"}).out;
    EXPECT_THAT(listed, testing::EndsWith("Which \\u001b[2J volcano\\u009b is the tallest?\n"));
    EXPECT_THAT(site.run({group, "list", "--json"}).out, Not(HasSubstr("\u009b")));
  }
}

TEST(Eval, ScoresASetUnderTheUsersPolicyAndLeavesTheirLibraryAlone) {
  const Installation site;
  const fs::path set = site.files()
                           .write("set/corpus.jsonl",
                                  Json{{"_id", "cards"}, {"title", "Library cards"}, {"text", kCoveredAnswer}}.dump())
                           .parent_path();
  const auto line = [](const char* question, const Json& evidence, const char* split) {
    return Json{{"question", question},
                {"answerable", !evidence.empty()},
                {"evidence", evidence},
                {"answers", {"12 euros"}},
                {"split", split}}
               .dump() +
           "\n";
  };
  site.files().write("set/questions.jsonl", line(kCovered, {"cards"}, "test") +
                                                line(kUncovered, Json::array(), "test") +
                                                line(kCovered, {"cards"}, "calibrate"));
  const fs::path temporary = site.files().path() / "tmp", cases = site.files().path() / "cases.jsonl";

  const Json scores = site.run({"eval", set, "--cases", cases, "--clients", "2", "--json"},
                               {{"TMPDIR", temporary}, {"VOUCH_DATABASE_URL", "not to be opened"}})
                          .json();

  EXPECT_EQ(scores["questions"], 2);
  for (const char* name : {"recall@5", "coverage", "auroc", "complete"}) EXPECT_EQ(scores[name], 1.0) << name;
  EXPECT_EQ(scores["wrong"], 0.0);
  const std::string lines = must(system::read_file(cases, 1 << 20));
  EXPECT_FALSE(Json::parse(lines.substr(0, lines.find('\n')))["result"]["trace"]["rounds"][0]["signals"].empty());
  EXPECT_TRUE(fs::is_empty(site.data()));
  EXPECT_TRUE(fs::is_empty(temporary));

  fs::create_directory(site.data() / "policy");
  std::ofstream(site.data() / "policy/bold.yaml") << "gate: {answer_at: 0, retry_at: 0}\n";
  EXPECT_EQ(site.json({"eval", set, "--work", temporary})["wrong"], 0.5);
  EXPECT_THAT(site.run({"eval", set, "--cases", set}), ExitsWith(1, "plain file"));
  EXPECT_THAT(site.run({"eval", set, "--work", site.data()}), ExitsWith(1, "new or empty"));
}

}  // namespace
}  // namespace vouch
