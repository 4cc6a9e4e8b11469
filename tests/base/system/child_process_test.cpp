#include "base/system/child_process.hpp"

#include <cstdlib>
#include <fstream>
#include <thread>

#include "support/results.hpp"

namespace vouch::system {
namespace {

using namespace std::chrono_literals;

Command shell(const std::string& script) { return {.program = "/bin/sh", .arguments = {"-c", script}}; }

bool is_running(const std::string& id) {
  std::string status;
  std::getline(std::ifstream("/proc/" + id + "/stat"), status);
  return !status.empty() && !status.contains(") Z");
}

TEST(ChildProcess, GivesOutputErrorsAndStatus) {
  const std::string input(1 << 20, 'x');
  Command command = shell("cat /dev/stdin; echo oops >&2; exit 3");
  command.input = input;
  const Finished finished = must(run(command));
  EXPECT_EQ(finished.output, input);
  EXPECT_EQ(finished.errors, "oops\n");
  EXPECT_EQ(finished.status, 3);
}

TEST(ChildProcess, ArgumentsStayText) {
  const Command command{.program = find_program("echo").value(), .arguments = {"$HOME; *"}};
  EXPECT_EQ(must(run(command)).output, "$HOME; *\n");
}

TEST(ChildProcess, SeesNoSecret) {
  ::setenv("VOUCH_TEST_SECRET", "key", 1);  // NOLINT(concurrency-mt-unsafe): no other thread reads it here
  Command command = shell("echo $VOUCH_TEST_SECRET-$GIVEN");
  command.environment = {"GIVEN=yes"};
  EXPECT_EQ(must(run(command)).output, "-yes\n");
}

TEST(ChildProcess, IsStoppedAtItsLimits) {
  Command slow = shell("exec >&- 2>&-; sleep 600");
  slow.time_limit = 20ms;
  EXPECT_THAT(run(slow), FailsWith(ErrorCode::kDeadline, "sh was stopped"));

  Command wordy = shell("yes");
  wordy.output_limit = 1 << 20;
  EXPECT_THAT(run(wordy), FailsWith(ErrorCode::kTooLarge, "more than 1 MB"));

  Command limited = shell("ulimit -v");
  limited.memory_limit = 64 << 20;
  EXPECT_EQ(must(run(limited)).output, "65536\n");
}

TEST(ChildProcess, WhatItStartedEndsWithIt) {
  std::string id;
  Command command = shell("sleep 600 & printf $!");
  command.on_output = [&](std::string_view piece) { id += piece; };
  EXPECT_EQ(must(run(command)).output, "");
  ASSERT_FALSE(id.empty());
  for (int tries = 0; tries < 1000 && is_running(id); ++tries) std::this_thread::sleep_for(10ms);
  EXPECT_FALSE(is_running(id));
}

TEST(ChildProcess, ACrashOrAMissingProgramIsAnError) {
  EXPECT_THAT(run(shell("kill -SEGV $$")), FailsWith(ErrorCode::kInvalid, "crashed"));
  EXPECT_THAT(run({.program = "/no/such/program"}), FailsWith(ErrorCode::kUnavailable, "/no/such/program"));
  EXPECT_EQ(find_program("no-such-program"), std::nullopt);
}

}  // namespace
}  // namespace vouch::system
