#include "knowledge/library/diff.hpp"

#include <gmock/gmock.h>

#include <random>
#include <ranges>

namespace vouch::library {
namespace {

using testing::ElementsAre;

std::string joined(const std::vector<std::string>& lines) {
  return lines | std::views::join_with('\n') | std::ranges::to<std::string>();
}

TEST(Diff, ShowsOnlyTheLinesThatChanged) {
  const auto found = differences("a\nb\nc\nd\ne", "a\nB\nc\nd\nnew\ne");
  ASSERT_EQ(found.size(), 2);
  EXPECT_THAT(found[0].removed, ElementsAre("b"));
  EXPECT_THAT(found[0].added, ElementsAre("B"));
  EXPECT_THAT(found[1].removed, ElementsAre());
  EXPECT_EQ(found[1].new_line, 5);
}

TEST(Diff, AppliedToTheOldTextGivesTheNew) {
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  for (unsigned round = 0; round < 300; ++round) {
    const auto some_lines = [&] {
      std::vector<std::string> lines(1 + random() % 30);
      for (std::string& line : lines) line = std::to_string(random() % (2 + round % 40));
      return lines;
    };
    std::vector<std::string> lines = some_lines();
    const std::string before = joined(lines);
    const std::string after = joined(some_lines());
    for (const Difference& change : differences(before, after)) {
      const auto at = lines.begin() + static_cast<std::ptrdiff_t>(change.new_line - 1);
      ASSERT_TRUE(std::equal(change.removed.begin(), change.removed.end(), at));
      lines.insert(lines.erase(at, at + std::ssize(change.removed)), change.added.begin(), change.added.end());
    }
    ASSERT_EQ(joined(lines), after);
  }
}

}  // namespace
}  // namespace vouch::library
