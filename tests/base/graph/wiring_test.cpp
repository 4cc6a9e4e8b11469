#include "base/graph/fixture.hpp"

namespace vouch::graph {
namespace {

Route anywhere(const Word& /*word*/) { return {}; }

TEST(Wiring, CompileNamesEveryFault) {
  const auto compiled = Builder("g")
                            .node("a", add("a"))
                            .node("a", add("a"))
                            .node("island", add("i"))
                            .node("stuck", add("s"), {.attempts = 0})
                            .node("spin", add("s"))
                            .node("(resume)", add("r"))
                            .path(kStart, "a")
                            .branch("a", anywhere, {"stuck", "spin", "typo", "(resume)", kEnd})
                            .path("a", kEnd)
                            .path("spin", "spin")
                            .path("island", kEnd)
                            .path("(resume)", kEnd)
                            .branch("ghost", anywhere, {})
                            .compile();
  ASSERT_FALSE(compiled);
  EXPECT_EQ(compiled.error().message, R"x(the graph g is wired wrongly:
  "a" leads to "typo", which is not a node
  "a" has more than one edge or branch
  an edge or branch leaves "ghost", which is not a node
  the branch after "ghost" lists no target
  node "a" is defined twice
  node "island" cannot be reached from the start
  node "stuck" needs at least one attempt and one parallel task
  node "stuck" is a dead end
  node "spin" has no way to the end
  node "(resume)" needs a name, and one that does not begin with a bracket)x");
}

TEST(Wiring, TheStartNeedsAnEdgeToANode) {
  EXPECT_THAT(Builder("g").compile(), FailsWith(ErrorCode::kInvalid, "no edge leaves the start"));
  EXPECT_THAT(Builder("g").path(kStart, kEnd).compile(), FailsWith(ErrorCode::kInvalid, "plain edge to a node"));
  EXPECT_THAT(Builder("g").node("a", add("a")).branch(kStart, anywhere, {"a"}).path("a", kEnd).compile(),
              FailsWith(ErrorCode::kInvalid, "plain edge to a node"));
}

TEST(Wiring, DrawsItself) {
  const auto split = [](const Word&) { return std::vector<int>{}; };
  const auto work = [](const Word&, int, const Context&) { return Word::Update{}; };
  const auto graph = must(Builder("g")
                              .fan_out("end", split, work)
                              .node("\"问\"", add("b"))
                              .path(kStart, "end", "\"问\"")
                              .branch("\"问\"", anywhere, {"end", kEnd})
                              .compile());
  EXPECT_EQ(graph.mermaid(), R"(flowchart TD
  START(["start"])
  n1[["end"]]
  n2["#34;问#34;"]
  END(["end"])
  START --> n1
  n1 --> n2
  n2 -.-> n1
  n2 -.-> END
)");
}

}  // namespace
}  // namespace vouch::graph
