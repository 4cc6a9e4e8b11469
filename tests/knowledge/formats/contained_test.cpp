#include "knowledge/formats/contained.hpp"

#include "support/results.hpp"
#include "support/temp_folder.hpp"

namespace vouch::formats {
namespace {

constexpr std::string_view kPage = "<title>Fees</title><h2>卡</h2><ol><li>Ten yuan</li></ol>";

/// A parser that misbehaves as the shell command says.
Containment parser_that(const TempFolder& folder, const std::string& command) {
  const auto program = folder.write("parser", "#!/bin/sh\n" + command + "\n");
  std::filesystem::permissions(program, std::filesystem::perms::owner_all);
  return {.program = program, .time_limit = std::chrono::milliseconds(500)};
}

TEST(Contained, TheChildReadsWhatThisProcessWould) {
  const Containment real{.program = VOUCH_PROGRAM};
  const std::string long_note = "---\nscopes: [hr, legal]\n---\n# Notes\n\n" + std::string(70'000, 'a');

  EXPECT_EQ(must(extract_contained(real, "a.HTML", kPage)).documents, must(extract("a.html", kPage)).documents);
  EXPECT_EQ(must(extract_contained(real, "a.md", long_note)).documents, must(extract("a.md", long_note)).documents);
  EXPECT_EQ(extract_contained(real, "a.docx", "PK\x03\x04 cut").error().message,
            extract("a.docx", "PK\x03\x04 cut").error().message);
}

TEST(Contained, AParserThatCrashesHangsOrBabblesFailsOnlyItsFile) {
  const TempFolder folder;
  EXPECT_THAT(extract_contained(parser_that(folder, "kill -SEGV $$"), "a.html", kPage),
              FailsWith(ErrorCode::kInvalid, "could not be parsed"));
  EXPECT_THAT(extract_contained(parser_that(folder, "sleep 60"), "a.html", kPage),
              FailsWith(ErrorCode::kDeadline, "could not be parsed"));
  EXPECT_THAT(extract_contained(parser_that(folder, "echo nonsense"), "a.html", kPage),
              FailsWith(ErrorCode::kInvalid, "could not be parsed"));
}

}  // namespace
}  // namespace vouch::formats
