#include <csignal>
#include <format>
#include <thread>

#include "base/core/deadline.hpp"
#include "support/installation.hpp"

namespace vouch {
namespace {

using testing::HasSubstr;

Json await_upload(const Served& server, const HttpReply& accepted) {
  EXPECT_EQ(accepted.status, 202) << accepted.body;
  for (const Deadline end = Deadline::after(std::chrono::minutes(1));;
       std::this_thread::sleep_for(std::chrono::milliseconds(30))) {
    Json upload = server.get(accepted.header("Location"));
    const Json& status = upload["status"];
    if ((status != "queued" && status != "reading" && status != "embedding") || end.passed()) return upload;
  }
}

HttpRequest form(const std::string& file_name, const std::string& bytes, const std::string& scope) {
  return {.path = "/v1/documents",
          .body = std::format("--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{}\"\r\n\r\n{}\r\n"
                              "--b\r\nContent-Disposition: form-data; name=\"scopes\"\r\n\r\n{}\r\n--b--\r\n",
                              file_name, bytes, scope),
          .headers = {"Content-Type: multipart/form-data; boundary=b"}};
}

class HttpDocuments : public testing::TestWithParam<Backend> {
 protected:
  Installation site{GetParam()};
};

TEST_P(HttpDocuments, AreUploadedReadUnderRightsChangedAndRemoved) {
  const Served server = site.serve();
  const std::string guest = site.key_for("guest");
  const Json done = await_upload(server, server.send(form("../../卡 1.md", kCoveredAnswer, "hr")));
  EXPECT_EQ(done["status"], "done");
  EXPECT_EQ(done["document_id"], "卡 1.md");
  const std::string path = "/v1/documents/%E5%8D%A1%201.md";

  const HttpReply original = server.send({.path = path + "/original"});
  EXPECT_EQ(original.body, kCoveredAnswer);
  EXPECT_EQ(original.header("Content-Disposition"), "attachment; filename*=UTF-8''%E5%8D%A1%201.md");
  for (const char* part : {"", "/text", "/diff", "/original"}) {
    EXPECT_THAT(server.send({.path = path + part, .key = guest}), IsProblem(404, "there is no document"));
  }
  EXPECT_EQ(server.get("/v1/documents", guest)["documents"], Json::array());
  for (const HttpRequest& request :
       std::vector<HttpRequest>{{.path = "/v1/documents?name=a.md", .body = "x", .key = guest},
                                {.path = path, .key = guest, .method = "DELETE"},
                                {.path = "/v1/audit", .key = guest}}) {
    EXPECT_THAT(server.send(request), IsProblem(403, "admin"));
  }

  EXPECT_THAT(server.send({.path = path, .body = R"({"scopes":[]})", .method = "PATCH"}), IsProblem(400, "public"));
  EXPECT_EQ(server.send({.path = path, .body = R"({"public":true})", .method = "PATCH"}).status, 200);
  EXPECT_FALSE(server.get(path, guest).contains("origin"));
  EXPECT_EQ(server.get(path + "/text?start=0&end=13", guest)["text"], "A replacement");

  EXPECT_EQ(server.send({.path = path + "?purge=true", .method = "DELETE"}).json()["purged"], true);
  EXPECT_EQ(server.post("/v1/search", {{"query", kCovered}})["results"], Json::array());
  EXPECT_EQ(server.get("/v1/audit")["entries"].back()["action"], "purged");
}

TEST_P(HttpDocuments, AnAcceptedUploadSurvivesACrash) {
  std::string text;
  for (int i = 0; i < 300; ++i) text += std::format("Shelf {} holds atlases and old maps.\n\n", i);
  const Environment short_lease{{"VOUCH_LEASE", "1s"}};
  Served first = site.serve(short_lease);
  const HttpReply accepted = first.send({.path = "/v1/documents?name=a.txt&id=rules/text", .body = text});
  first.process().signal(SIGKILL);
  first.process().wait();

  const Served second = site.serve(short_lease);
  const Json done = await_upload(second, accepted);
  EXPECT_EQ(done["status"], "done");
  EXPECT_EQ(done["vectors_pending"], 0);
  EXPECT_EQ(second.get("/v1/documents/rules%2Ftext")["revision"], 1);
  EXPECT_THAT(text_of(second.get("/v1/documents/rules/text/text")["text"]), HasSubstr("Shelf 299"));
}

VOUCH_ON_BOTH_DATABASES(HttpDocuments);

TEST(Uploads, AreRefusedOrFailWithTheCauseAndReplaceOnlyWhenAsked) {
  const Installation site;
  const Served server = site.serve({{"VOUCH_UPLOAD_MEGABYTES", "1"}});
  const auto upload = [&](const std::string& query, const std::string& bytes, std::vector<std::string> headers = {}) {
    return server.send({.path = "/v1/documents" + query, .body = bytes, .headers = std::move(headers)});
  };
  EXPECT_THAT(upload("", "Text."), IsProblem(400, "name"));
  EXPECT_THAT(upload("?name=a.exe", "MZ"), IsProblem(400, ".pdf"));
  EXPECT_THAT(upload("?name=a.md", ""), IsProblem(400, "empty"));
  EXPECT_THAT(upload("?name=a.md&scope=hr", "Text."), IsProblem(400, "\"scopes\""));
  EXPECT_THAT(upload("?name=a.md", std::string(3 << 20, 'a')), IsProblem(413, "upload_megabytes"));
  EXPECT_THAT(upload("?name=a.md", std::string(3 << 20, 'a'), {"Transfer-Encoding: chunked"}), IsProblem(413, "1 MB"));
  const Json broken = await_upload(server, upload("?name=a.docx", "not a zip"));
  EXPECT_EQ(broken["status"], "failed");
  EXPECT_EQ(broken["failed"].size(), 1);

  const HttpReply once = upload("?name=a.md", "# Travel Policy 2021\n\nOld.", {"Idempotency-Key: k"});
  EXPECT_EQ(upload("?name=a.md", "# Travel Policy 2021\n\nOld.", {"Idempotency-Key: k"}).json()["id"],
            once.json()["id"]);
  EXPECT_THAT(upload("?name=a.md", "Other.", {"Idempotency-Key: k"}), IsProblem(422, ""));
  EXPECT_THAT(upload("?name=a.md", "Other."), IsProblem(409, "different file"));
  EXPECT_EQ(await_upload(server, upload("?name=a.md&id=a.md", "# Travel Policy 2021\n\nNew."))["revised"], 1);

  await_upload(server, upload("?name=b.md&valid_from=2024-05-01", "# Travel Policy 2024\n\nNewer."));
  EXPECT_EQ(server.get("/v1/proposals")["proposals"].at(0)["by"]["document_id"], "b.md");
  EXPECT_EQ(server.post("/v1/proposals/confirm", {{"documents", {"a.md"}}})["confirmed"].size(), 1);
  EXPECT_EQ(server.get("/v1/documents/a.md")["superseded_on"], "2024-05-01");
}

}  // namespace
}  // namespace vouch
