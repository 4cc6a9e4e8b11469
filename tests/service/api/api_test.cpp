#include <nlohmann/json.hpp>
#include <set>

#include "service/api/idempotency.hpp"
#include "service/api/operation.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"

namespace vouch::api {
namespace {

using testing::ElementsAre;

const std::vector<Field> kFields{
    {.name = "question", .flag = "QUESTION", .required = true, .most = 5},
    {.name = "top_k", .flag = "--top", .type = Type::kInteger, .most = 100},
    {.name = "as_of", .type = Type::kDate},
    {.name = "stream", .type = Type::kFlag},
    {.name = "sources", .type = Type::kName, .repeated = true},
    {.name = "status", .type = Type::kChoice, .choices = {"open", "all"}},
    {.name = "history", .type = Type::kHistory},
};

Result<Input> read(const std::string& body) { return Input::from_request(kFields, {}, Json::parse(body)); }

TEST(Input, ReadsTheSameFromJsonAndFromWords) {
  const Words words{{"question", "手续费多少"}, {"top_k", "7"},   {"as_of", "2024-05-01"},
                    {"stream", "true"},         {"sources", "a"}, {"sources", "b"}};
  const auto* body =
      R"({"question":"手续费多少","top_k":7,"as_of":"2024-05-01","stream":true,"sources":["a","b"],"status":null})";
  for (const Input& input : {must(read(body)), must(Input::from_command_line(kFields, words))}) {
    EXPECT_EQ(input.text("question"), "手续费多少");
    EXPECT_EQ(input.integer("top_k"), 7);
    EXPECT_EQ(input.date("as_of"), must(parse_date("2024-05-01")));
    EXPECT_TRUE(input.flag("stream"));
    EXPECT_THAT(input.list("sources"), ElementsAre("a", "b"));
    EXPECT_FALSE(input.has("status"));
  }
}

TEST(Input, KeepsOnlyTheUsersTurns) {
  const Input input =
      must(read(R"({"question":"q","history":[{"role":"system","content":"s"},{"role":"user","content":"a"},
      {"role":"assistant","content":"b"},{"role":"user","content":" "},{"role":"user","content":"c"}]})"));
  EXPECT_THAT(input.list("history"), ElementsAre("a", "c"));
}

TEST(Input, NamesWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> wrong{
      {R"([])", "must be a JSON object"},
      {R"({})", R"("question" is required)"},
      {R"({"question":"\u3000 "})", R"("question" is empty)"},
      {R"({"question":"a\u0000"})", "NUL"},
      {R"({"question":["q"]})", "must be a string"},
      {R"({"qestion":"q"})", R"(unknown field "qestion"; the nearest is "question")"},
      {R"({"question":"q","top_k":0})", "from 1 to 100"},
      {R"({"question":"q","top_k":-1})", "from 1 to 100"},
      {R"({"question":"q","top_k":2.5})", "from 1 to 100"},
      {R"({"question":"q","top_k":101})", "from 1 to 100"},
      {R"({"question":"q","stream":"yes"})", "true or false"},
      {R"({"question":"q","as_of":"01/02/2024"})", "2024-05-01"},
      {R"({"question":"q","sources":"a"})", "must be a list"},
      {R"({"question":"q","sources":[1]})", "list of strings"},
      {R"({"question":"q","status":"shut"})", R"(one of "open", "all")"},
      {R"({"question":"q","history":["hi"]})", "must be an object"},
      {R"({"question":"q","history":[{"role":"me","content":""}]})", R"("role" must be one of)"},
      {R"({"question":"q","history":[{"role":"user"}]})", R"("content" must be a string)"},
  };
  for (const auto& [body, words] : wrong) EXPECT_THAT(read(body), FailsWith(ErrorCode::kInvalid, words)) << body;
  EXPECT_THAT(read(R"({"question":"123456"})"), FailsWith(ErrorCode::kTooLarge, "longer than 5"));
  EXPECT_THAT(Input::from_command_line(kFields, {{"question", "q"}, {"top_k", "3x"}}),
              FailsWith(ErrorCode::kInvalid, "--top must be"));
  EXPECT_THAT(Input::from_request(kFields, {{"question", "q"}}, {{"question", "r"}}),
              FailsWith(ErrorCode::kInvalid, "given twice"));
}

TEST(Operations, AreWholeAndDistinctAndNoRouteTakesAPathOrRights) {
  std::set<std::string> names;
  for (const Operation& operation : operations()) {
    SCOPED_TRACE(operation.summary);
    EXPECT_NE(operation.run == nullptr, operation.download == nullptr);
    EXPECT_EQ(operation.command.empty(), operation.describe == nullptr);
    EXPECT_TRUE(operation.command.empty() || names.emplace(operation.command).second);
    if (operation.route.empty()) continue;
    EXPECT_TRUE(names.insert(std::string(operation.method).append(operation.route)).second);
    for (const Field& field : operation.fields) {
      EXPECT_NE(field.type, Type::kPath);
      if (operation.permission == Permission::kAdministrator) continue;
      EXPECT_THAT(field.name, testing::Not(testing::AnyOf("user", "role", "scopes")));
    }
  }
}

class Idempotency : public DatabaseTest {
 protected:
  Idempotency() { must(store::migrate(database(), std::vector{idempotency_schema()})); }
  const access::Principal ada{.user = "ada"};
};

TEST_P(Idempotency, AKeyIsPrivateToItsPrincipalAndPath) {
  EXPECT_FALSE(must(reserve(database(), {ada, "/a", "key", "body"}, "first")).repeat);

  const Reservation again = must(reserve(database(), {ada, "/a", "key", "body"}, "second"));
  EXPECT_TRUE(again.repeat && again.same_body);
  EXPECT_EQ(again.new_id, "first");
  EXPECT_FALSE(must(reserve(database(), {ada, "/a", "key", "other"}, "third")).same_body);
  EXPECT_FALSE(must(reserve(database(), {ada, "/b", "key", "body"}, "fourth")).repeat);
  EXPECT_FALSE(must(reserve(database(), {{.user = "bo"}, "/a", "key", "body"}, "fifth")).repeat);
}

TEST_P(Idempotency, OldKeysAreForgotten) {
  must(reserve(database(), {ada, "/a", "old", "body"}, "first", {}));
  must(reserve(database(), {ada, "/a", "older", "body"}, "second", {}));

  EXPECT_EQ(must(reserve(database(), {ada, "/a", "old", "other"}, "third")).new_id, "third");
  EXPECT_EQ(must(database().query("SELECT id FROM idempotency_keys")).size(), 1);
}

VOUCH_ON_BOTH_DATABASES(Idempotency);

}  // namespace
}  // namespace vouch::api
