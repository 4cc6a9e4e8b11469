#include <condition_variable>
#include <csignal>
#include <thread>

#include "support/installation.hpp"

namespace vouch {
namespace {

using testing::HasSubstr;

const HttpRequest kAsk{.path = "/v1/ask", .body = Json{{"question", kCovered}}.dump()};

/// Asks `count` times at once while no other process can write, and lets go once all but `stuck` have been refused.
/// The replies are in the order of their arrival.
std::vector<HttpReply> ask_while_stalled(
    const Installation& site, const Served& server, std::size_t count, std::size_t stuck,
    const std::function<void()>& before_letting_go = [] {}) {
  std::mutex mutex;
  std::condition_variable arrived;
  std::vector<HttpReply> replies;
  std::vector<std::jthread> clients(count);
  must(site.open_database()->write([&](store::Transaction& /*held*/) -> Result<void> {
    for (std::jthread& client : clients) {
      client = std::jthread([&] {
        HttpReply reply = server.send(kAsk);
        const std::scoped_lock lock(mutex);
        replies.push_back(std::move(reply));
        arrived.notify_one();
      });
    }
    std::unique_lock lock(mutex);
    arrived.wait(lock, [&] { return replies.size() + stuck >= count; });
    before_letting_go();
    return {};
  }));
  clients.clear();
  return replies;
}

TEST(Refusals, AreProblemDocumentsAndStartNoRun) {
  const Installation site;
  const Served server = site.serve();
  const auto ask = [&](const std::string& body) { return server.send({.path = "/v1/ask", .body = body}); };

  EXPECT_THAT(ask(R"({"question":" "})"), IsProblem(400, "\"question\" is empty"));
  EXPECT_THAT(ask(""), IsProblem(400, "\"question\" is required"));
  EXPECT_THAT(ask(Json{{"question", std::string(20'000, 'a')}}.dump()), IsProblem(413, "longer than 4000"));
  EXPECT_THAT(ask(std::string(3 << 20, ' ')), IsProblem(413, "larger than"));
  EXPECT_THAT(
      server.send({.path = "/v1/ask", .body = std::string(3 << 20, ' '), .headers = {"Transfer-Encoding: chunked"}}),
      IsProblem(413, "larger than"));
  EXPECT_THAT(ask(R"({"question":)"), IsProblem(400, "not valid JSON"));
  EXPECT_THAT(ask("{\"question\":\"\xff\"}"), IsProblem(400, "UTF-8"));
  EXPECT_THAT(ask(R"({"question":"Why?","conversation_id":"conv_none","stream":true})"), IsProblem(404, "conv_none"));
  EXPECT_THAT(ask(R"({"question":"Why?","conversation_id":"c","history":[{"role":"user","content":"a"}]})"),
              IsProblem(400, "not both"));
  EXPECT_THAT(
      server.send({.path = "/v1/ask", .body = "x", .headers = {"Content-Type: multipart/form-data; boundary=b"}}),
      IsProblem(400, "JSON"));
  EXPECT_THAT(server.send({.path = "/v1/runs/%ff"}), IsProblem(400, "UTF-8"));
  EXPECT_THAT(server.send({.path = "/v1/tickets?stats=open"}), IsProblem(400, "the nearest is \"status\""));
  EXPECT_THAT(server.send({.path = "/v1/runs/x/events", .headers = {"Last-Event-ID: x"}}),
              IsProblem(400, "Last-Event-ID"));
  EXPECT_THAT(server.send({.path = "/v1/nothing"}), IsProblem(404, "no route"));
  EXPECT_THAT(server.send({.path = "/" + std::string(9000, 'a')}), IsProblem(414, ""));
  EXPECT_THAT(server.send({.path = "/v1/runs", .key = "not-a-key"}), IsProblem(401, "unknown"));

  const HttpReply wrong_method = server.send({.path = "/v1/ask", .method = "DELETE"});
  EXPECT_THAT(wrong_method, IsProblem(405, "takes POST"));
  EXPECT_EQ(wrong_method.header("Allow"), "POST");
  const HttpReply no_key =
      server.send({.path = "/v1/ask", .body = kAsk.body, .key = "", .headers = {"X-Request-Id: mine-1"}});
  EXPECT_THAT(no_key, IsProblem(401, "Bearer"));
  EXPECT_EQ(no_key.header("X-Request-Id"), "mine-1");

  EXPECT_EQ(server.get("/healthz", "")["status"], "ok");
  EXPECT_EQ(server.get("/readyz", "")["status"], "ready");
  EXPECT_EQ(server.get("/v1/runs")["runs"], Json::array());
}

TEST(Limits, PastTheQueueIsRefusedAtOnceAndStoppingFinishesWhatWasAdmitted) {
  const Installation site;
  Served server = site.serve({{"VOUCH_CONCURRENCY", "1"}, {"VOUCH_QUEUE", "2"}});

  const auto replies = ask_while_stalled(site, server, 8, 3, [&] {
    EXPECT_EQ(server.send({.path = "/v1/tickets"}).status, 200);
    server.process().signal(SIGTERM);
    while (server.send({.path = "/healthz"}).status != 0) std::this_thread::yield();
  });

  for (std::size_t i = 0; i < 5; ++i) {
    EXPECT_THAT(replies[i], IsProblem(429, "busy"));
    EXPECT_EQ(replies[i].header("Retry-After"), "1");
  }
  for (std::size_t i = 5; i < 8; ++i) EXPECT_EQ(replies[i].status, 200) << replies[i].body;
  EXPECT_EQ(server.process().wait().status, 0);
}

TEST(Limits, TimeRunningOutIs504BeforeARunStartsAndDegradedAfter) {
  const Installation site;
  site.load_handbook();
  const Served server = site.serve({{"VOUCH_CONCURRENCY", "1"}, {"VOUCH_REQUEST_DEADLINE", "1s"}});

  // The pause outlasts the deadline of the admitted request too, if it arrived a moment after the other.
  const auto replies =
      ask_while_stalled(site, server, 2, 1, [] { std::this_thread::sleep_for(std::chrono::milliseconds(300)); });

  EXPECT_THAT(replies[0], IsProblem(504, "time ran out"));
  const Json late = replies[1].json();
  EXPECT_EQ(late["status"], "degraded") << late;
  EXPECT_EQ(late["ticket"], nullptr);
  EXPECT_EQ(server.get("/v1/runs")["runs"].size(), 1);
}

TEST(Limits, AFullDiskIsNamedAndTheServerGoesOnOnceThereIsRoom) {
  const Installation site;
  site.load_handbook();
  Served server = site.serve();
  const Json before = server.ask(kUncovered);

  server.process().limit_file_size(0);
  EXPECT_THAT(server.send(kAsk), IsProblem(507, site.data().string()));
  server.process().limit_file_size(RLIM_INFINITY);

  EXPECT_EQ(server.get("/v1/runs/" + text_of(before["run_id"])), before);
  EXPECT_EQ(server.ask(kCovered)["status"], "answered");
}

TEST(Streams, EndAtTheirLimitWhenTheKeyIsRevokedAndWhenTheServerStops) {
  const Installation site;
  const Json key = site.json({"keys", "create", "--user", "ada"});
  const std::string path = "/v1/runs/" + text_of(site.json({"ask", kUncovered, "--user", "ada"})["run_id"]) + "/events";
  const auto once_paused = [](std::function<void()> act) {
    return [act = std::move(act)](const std::string& so_far) mutable {
      if (act && so_far.contains("event: answer")) std::exchange(act, {})();
    };
  };

  const HttpReply bounded = site.serve({{"VOUCH_STREAM_LIMIT", "100ms"}}).send({.path = path});
  EXPECT_EQ(bounded.status, 200);
  EXPECT_THAT(bounded.body, HasSubstr(R"("status":"escalated")"));

  Served server = site.serve();
  const HttpReply revoked = server.send(
      {.path = path, .key = key["key"], .on_body = once_paused([&] { site.json({"keys", "revoke", key["id"]}); })});
  EXPECT_THAT(revoked.body, HasSubstr("event: error\n"));
  EXPECT_EQ(server.send({.path = path, .on_body = once_paused([&] { server.process().signal(SIGINT); })}).status, 200);
  EXPECT_EQ(server.process().wait().status, 0);
}

TEST(Starting, MakesOneAdministratorsKeyAndRefusesAPortInUse) {
  const Installation site;
  const Served first = site.serve({{"VOUCH_ADMIN_KEY", ""}});
  const Served second = site.serve({{"VOUCH_ADMIN_KEY", ""}});

  EXPECT_EQ(second.announced()["admin_key"], nullptr);
  EXPECT_EQ(second.get("/v1/runs", first.announced()["admin_key"])["runs"], Json::array());
  EXPECT_EQ(second.send({.path = "/v1/runs"}).status, 401);
  EXPECT_THAT(site.run({"serve", "--port", first.announced()["port"].dump()}), ExitsWith(1, "already in use"));
}

TEST(Starting, AServerEmbedsWhatAnIngestDidNotWaitFor) {
  const Installation site;
  site.json({"ingest", site.files().write("cards.txt", kCoveredAnswer), "--no-wait"});
  EXPECT_EQ(site.json({"search", "card"})["vectors_pending"], true);

  const Served server = site.serve();

  const auto pending = [&] { return server.post("/v1/search", {{"query", "card"}})["vectors_pending"] == true; };
  for (int tries = 0; tries < 600 && pending(); ++tries) std::this_thread::sleep_for(std::chrono::milliseconds(100));
  EXPECT_FALSE(pending());
}

}  // namespace
}  // namespace vouch
