#include "support/installation.hpp"

namespace vouch {
namespace {

using testing::HasSubstr;
using testing::Not;

class Http : public testing::TestWithParam<Backend> {
 protected:
  Installation site{GetParam()};
};

std::string question_body(const char* question) { return Json{{"question", question}}.dump(); }

TEST_P(Http, AnIngestFromTheCommandLineIsSeenByTheNextQuestion) {
  const Served server = site.serve();
  EXPECT_EQ(server.ask(kCovered)["status"], "escalated");

  site.load_handbook();
  const Json answer = server.ask(kCovered);

  ASSERT_EQ(answer["status"], "answered") << answer;
  EXPECT_EQ(answer["answered_by"], "quotation");
  EXPECT_EQ(answer["citations"][0]["quote"], kCoveredAnswer);
  EXPECT_THAT(text_of(answer["citations"][0]["location"]), HasSubstr("Replacement"));
  EXPECT_EQ(answer["evidence"][0]["document_id"], answer["citations"][0]["document_id"]);
  EXPECT_GT(answer["usage"]["encoder_tokens"], 0);
  EXPECT_EQ(server.get("/v1/runs/" + text_of(answer["run_id"])), answer);

  site.json({"ingest",
             site.files()
                 .write("handbook/cards.md", "# Library cards\n\nA replacement library card costs 15 euros.\n")
                 .parent_path(),
             "--no-wait"});
  const Json found = server.post("/v1/search", {{"query", kCovered}, {"top_k", 1}})["results"];
  ASSERT_EQ(found.size(), 1);
  EXPECT_THAT(text_of(found[0]["text"]), HasSubstr("15 euros"));
  EXPECT_EQ(found[0]["revision"], 2);
}

TEST_P(Http, RightsComeFromTheKey) {
  site.load_secret();
  const std::string clerk = site.key_for("clerk", {"--scope", "payroll"}), guest = site.key_for("guest");
  const std::string expert = site.key_for("expert", {"--role", "expert"});
  const Served server = site.serve();

  const Json allowed = server.ask(Installation::kSecretQuestion, clerk);
  EXPECT_THAT(text_of(allowed["answer"]), HasSubstr("900 euros"));
  const Json refused = server.ask(Installation::kSecretQuestion, guest);
  EXPECT_EQ(refused["evidence"], Json::array());
  EXPECT_EQ(server.post("/v1/search", {{"query", "bonus"}}, guest)["results"], Json::array());
  EXPECT_THAT(server.send({.path = "/v1/ask", .body = R"({"question":"bonus?","scopes":["payroll"]})", .key = guest}),
              IsProblem(400, "unknown field \"scopes\""));

  const std::string run = "/v1/runs/" + text_of(allowed["run_id"]);
  for (const std::string& key : {guest, expert}) {
    EXPECT_THAT(server.send({.path = run, .key = key}), IsProblem(404, "no run"));
    EXPECT_THAT(server.send({.path = run + "/events", .key = key}), IsProblem(404, "no run"));
  }
  EXPECT_EQ(server.get("/v1/runs", guest)["runs"].size(), 1);

  const std::string ticket =
      "/v1/tickets/" + text_of(server.ask("Which dental insurer covers a librarian's parrot?", clerk)["ticket"]["id"]);
  EXPECT_THAT(server.get(ticket, clerk).dump(), HasSubstr("900 euros"));
  EXPECT_THAT(server.get(ticket, expert).dump(), Not(HasSubstr("bonus")));
  EXPECT_THAT(server.send({.path = ticket, .key = guest}), IsProblem(404, "no ticket"));
  EXPECT_THAT(server.send({.path = ticket + "/claim", .body = "", .key = clerk}), IsProblem(403, "expert"));
  EXPECT_THAT(server.send({.path = ticket + "/resolve", .body = R"({"answer":"Mine"})", .key = clerk}),
              IsProblem(403, "expert"));
  EXPECT_EQ(server.get("/v1/tickets", guest)["tickets"].size(), 1);
  EXPECT_EQ(server.get("/v1/tickets", expert)["tickets"].size(), 2);

  site.json({"keys", "revoke", site.json({"keys", "list"})["keys"][0]["id"]});
  EXPECT_THAT(server.send({.path = run, .key = clerk}), IsProblem(401, "revoked"));
}

TEST_P(Http, OfRacingRepliesFromSeveralProcessesOneWins) {
  const Served server = site.serve();
  const Json asked = server.ask(kUncovered);
  const std::string ticket = asked["ticket"]["id"];

  std::vector<std::future<bool>> replies(6);
  for (std::size_t i = 0; i < replies.size(); ++i) {
    replies[i] = std::async(std::launch::async, [&, i] {
      const std::string answer = "Reply " + std::to_string(i);
      if (i % 2 == 0) {
        const Ended ended = site.run({"tickets", "resolve", ticket, "--answer", answer});
        EXPECT_THAT(ended, testing::AnyOf(ExitsWith(0, ""), ExitsWith(1, "")));
        return ended.status == 0;
      }
      const HttpReply reply =
          server.send({.path = "/v1/tickets/" + ticket + "/resolve", .body = Json{{"answer", answer}}.dump()});
      EXPECT_THAT(reply.status, testing::AnyOf(200, 409)) << reply.body;
      return reply.status == 200;
    });
  }
  std::vector<std::string> winners;
  for (std::size_t i = 0; i < replies.size(); ++i) {
    if (replies[i].get()) winners.push_back("Reply " + std::to_string(i));
  }

  const Json run = server.get("/v1/runs/" + text_of(asked["run_id"]));
  EXPECT_THAT(winners, testing::ElementsAre(text_of(run["answer"])));
  EXPECT_EQ(run["answered_by"], "expert");
  EXPECT_EQ(server.get("/v1/tickets/" + ticket)["answer"], run["answer"]);
}

TEST_P(Http, TicketsAreListedByStatusAPageAtATime) {
  const std::string lin = site.key_for("lin", {"--role", "expert"}), ada = site.key_for("ada", {"--role", "expert"});
  const Served server = site.serve();
  std::vector<std::string> ids(3);
  for (std::string& id : ids) id = server.ask(kUncovered)["ticket"]["id"];

  EXPECT_EQ(server.post("/v1/tickets/" + ids[0] + "/claim", Json::object(), lin)["assignee"], "lin");
  EXPECT_THAT(server.send({.path = "/v1/tickets/" + ids[0] + "/claim", .body = "", .key = ada}), IsProblem(409, "lin"));
  const std::string resolve = "/v1/tickets/" + ids[1] + "/resolve";
  EXPECT_THAT(server.send({.path = resolve, .body = R"({"answer":"a","learn":true})"}),
              IsProblem(400, "not available"));
  EXPECT_THAT(server.send({.path = resolve, .body = "{}"}), IsProblem(400, "required"));
  EXPECT_EQ(server.post(resolve, {{"answer", "Olympus Mons."}, {"learn", false}}).at("learned_id"), nullptr);

  EXPECT_EQ(server.get("/v1/tickets?limit=1")["next"], ids[0]);
  const Json rest = server.get("/v1/tickets?after=" + ids[0]);
  EXPECT_EQ(rest["tickets"].size(), 1);
  EXPECT_EQ(rest["tickets"][0]["id"], ids[2]);
  EXPECT_EQ(rest["next"], nullptr);
  EXPECT_EQ(server.get("/v1/tickets?status=resolved")["tickets"][0]["id"], ids[1]);
  EXPECT_EQ(server.get("/v1/tickets?status=all")["tickets"].size(), 3);
}

TEST_P(Http, ARepeatedRequestTakesEffectOnce) {
  const Served server = site.serve();
  const HttpRequest ask{.path = "/v1/ask", .body = question_body(kUncovered), .headers = {"Idempotency-Key: once"}};
  std::vector<std::future<HttpReply>> copies(4);
  for (auto& copy : copies) copy = std::async(std::launch::async, [&] { return server.send(ask); });
  const Json first = server.send(ask).json();
  for (auto& copy : copies) EXPECT_EQ(copy.get().json(), first);
  EXPECT_EQ(server.get("/v1/tickets")["tickets"].size(), 1);
  EXPECT_THAT(server.send({.path = ask.path, .body = question_body(kCovered), .headers = ask.headers}),
              IsProblem(422, "another body"));

  const std::string ticket = "/v1/tickets/" + text_of(first["ticket"]["id"]);
  const HttpRequest claim{.path = ticket + "/claim", .body = "", .headers = ask.headers};
  const HttpRequest resolve{
      .path = ticket + "/resolve", .body = R"({"answer":"Olympus Mons."})", .headers = ask.headers};
  for (const HttpRequest& request : {claim, resolve, resolve, claim})
    EXPECT_EQ(server.send(request).status, 200) << request.path;
  EXPECT_EQ(server.send({.path = resolve.path, .body = resolve.body}).status, 409);
  EXPECT_EQ(server.send(ask).json()["answer"], "Olympus Mons.");
}

TEST_P(Http, AStreamOutlastsThePauseAndDeliversAReplyFromAnotherProcess) {
  const Served server = site.serve({{"VOUCH_CONCURRENCY", "1"}, {"VOUCH_QUEUE", "0"}});
  std::string run_id;
  const auto reply_once_escalated = [&](const std::string& so_far) {
    if (!run_id.empty() || !so_far.contains(R"("status":"escalated")")) return;
    const Json ticket = server.get("/v1/tickets")["tickets"][0];
    run_id = ticket["run_id"];
    EXPECT_EQ(server.send({.path = "/v1/search", .body = R"({"query":"x"})"}).status, 200)
        << "the stream holds a place";
    site.json({"tickets", "resolve", ticket["id"], "--answer", "Olympus Mons.\n\nevent: forged"});
  };

  const HttpReply stream = server.send({.path = "/v1/ask",
                                        .body = Json{{"question", kUncovered}, {"stream", true}}.dump(),
                                        .on_body = reply_once_escalated});

  EXPECT_EQ(stream.header("Content-Type"), "text/event-stream");
  EXPECT_THAT(stream.body, testing::StartsWith("id: 1\nevent: step\n"));
  EXPECT_THAT(stream.body, Not(HasSubstr("\nevent: forged")));
  const Json last = Json::parse(stream.body.substr(stream.body.rfind("\ndata: ") + 7));
  EXPECT_EQ(last["answer"], "Olympus Mons.\n\nevent: forged");

  const HttpReply resumed = server.send({.path = "/v1/runs/" + run_id + "/events", .headers = {"Last-Event-ID: 2"}});
  EXPECT_THAT(resumed.body, testing::StartsWith("id: 3\n"));
  EXPECT_THAT(resumed.body, HasSubstr("Olympus Mons."));
  EXPECT_EQ(server.get("/v1/runs")["runs"].size(), 1);
}

VOUCH_ON_BOTH_DATABASES(Http);

}  // namespace
}  // namespace vouch
