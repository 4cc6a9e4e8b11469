#include <nlohmann/json.hpp>

#include "base/core/clock.hpp"
#include "base/core/deadline.hpp"
#include "base/core/hash.hpp"
#include "base/core/ids.hpp"
#include "base/core/json.hpp"
#include "support/results.hpp"

namespace vouch {
namespace {

using namespace std::chrono_literals;

TEST(Dates, ReadsYearFirstForms) {
  for (const auto* text : {"2024-05-01", "2024/5/1", "2024.05.01"}) {
    EXPECT_EQ(format_date(must(parse_date(text))), "2024-05-01");
  }
}

TEST(Dates, RefusesAmbiguousAndImpossibleOnes) {
  for (const auto* text : {"01/02/2024", "2023-02-29", "2024-05", "2024-05-01x", "", "2024-13-01", "2024--1"}) {
    EXPECT_THAT(parse_date(text), FailsWith(ErrorCode::kInvalid, "2024-05-01")) << text;
  }
}

TEST(Timestamps, AreWrittenInUtc) { EXPECT_EQ(format_timestamp(Timestamp(86'400'123ms)), "1970-01-02T00:00:00.123Z"); }

TEST(Deadlines, TheSoonerOneWins) {
  EXPECT_FALSE(Deadline().passed());
  EXPECT_TRUE(Deadline().or_sooner(Deadline::after(0ms)).passed());
  EXPECT_EQ(Deadline::after(-5ms).remaining(), 0ms);
}

TEST(Ids, HaveTheirPrefixAndDiffer) {
  EXPECT_THAT(new_id("run"), testing::MatchesRegex("run_[0-9A-Z]{26}"));
  EXPECT_NE(new_id("run"), new_id("run"));
}

TEST(Hash, MatchesThePublishedVector) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(JsonText, KeepsKeyOrder) {
  EXPECT_EQ(dump_json(must(parse_json(R"({"b": 1, "a": "中"})"))), R"({"b":1,"a":"中"})");
}

TEST(JsonText, NamesThePlaceOfAFault) {
  EXPECT_THAT(parse_json(R"({"a": })"), FailsWith(ErrorCode::kInvalid, "at byte 7"));
  EXPECT_THAT(parse_json("\"\xff\""), FailsWith(ErrorCode::kInvalid, "UTF-8"));
  EXPECT_THAT(parse_json("1e999"), FailsWith(ErrorCode::kInvalid, "overflow"));
}

TEST(JsonText, RefusesDeepNestingAndWideObjects) {
  EXPECT_THAT(parse_json(std::string(100'000, '[')), FailsWith(ErrorCode::kTooLarge, "64 deep"));
  std::string wide = "{";
  for (int i = 0; i < 2000; ++i) wide += "\"" + std::to_string(i) + "\":0,";
  EXPECT_THAT(parse_json(wide), FailsWith(ErrorCode::kTooLarge, "1000 keys"));
}

}  // namespace
}  // namespace vouch
