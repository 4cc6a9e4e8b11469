#include "base/system/files.hpp"
#include "service/app/app.hpp"
#include "service/app/setting_table.hpp"
#include "support/manual_clock.hpp"
#include "support/results.hpp"
#include "support/temp_folder.hpp"

namespace vouch::app {
namespace {

using namespace std::chrono_literals;

class SettingsFile : public testing::Test {
 protected:
  Result<Settings> load(std::string_view yaml, SettingSources sources = {}) const {
    folder.write("vouch.yaml", yaml);
    sources.environment["VOUCH_DATA"] = folder.path();
    return load_settings(sources);
  }

  TempFolder folder;
};

TEST_F(SettingsFile, FlagsWinOverTheEnvironmentWhichWinsOverTheFile) {
  const Settings settings =
      must(load("port: 1\nqueue: 2\nlease: 1.5s\nhost:\n",
                {.flags = {{"port", "3"}},
                 .environment = {{"VOUCH_PORT", "tcp://x"}, {"VOUCH_QUEUE", "5"}, {"VOUCH_LEASE", ""}}}));
  EXPECT_EQ(settings.port, 3);
  EXPECT_EQ(settings.queue, 5);
  EXPECT_EQ(settings.lease, 1500ms);
  EXPECT_EQ(settings.host, "127.0.0.1");
  EXPECT_EQ(settings.request_deadline, 30s);
}

TEST_F(SettingsFile, MayBeEmptyOrSavedByWindows) {
  EXPECT_EQ(must(load("")).queue, 64);
  EXPECT_EQ(must(load("log_level: INFO")).log_level, log::Level::kInfo);
  EXPECT_EQ(must(load("# nothing yet\n")).queue, 64);
  EXPECT_EQ(must(load("\xEF\xBB\xBFqueue: 7\r\nport: \"9\"\r\n")).queue, 7);
  EXPECT_EQ(must(load(std::string_view("\xFF\xFEq\0u\0e\0u\0e\0:\0 \0008\0", 18))).queue, 8);
}

TEST_F(SettingsFile, AFaultIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> wrong{
      {"port: 1\nqeue: 3", R"(vouch.yaml:2: unknown setting "qeue"; the nearest is "queue")"},
      {"deadline: 3s", R"(the nearest is "ticket_deadline")"},
      {"\n\nport: 70000", R"(vouch.yaml:3: port: "70000" is not a whole number from 0 to 65535)"},
      {"queue: -1", "whole number"},
      {"lease: 10", "with its unit"},
      {"lease: nans", "a time"},
      {"lease: 5ms", "from 100ms"},
      {"timezone: Mars/Olympus", "time zone"},
      {"log_level: loud", "debug, info, warning or error"},
      {"port: 1\nport: 2", "vouch.yaml:2: port is set twice"},
      {"server:\n  port: 1", "not indented"},
      {"port：1", "ASCII colon"},
      {"port: [1", "not valid YAML"},
      {"data: /elsewhere", "cannot move"},
      {"passage_tokens: 32\npassage_overlap: 20", "passage_overlap"},
  };
  for (const auto& [yaml, words] : wrong) EXPECT_THAT(load(yaml), FailsWith(ErrorCode::kInvalid, words)) << yaml;
}

TEST_F(SettingsFile, AShortAdminKeyIsRefusedWithoutBeingShown) {
  const auto settings = load("", {.environment = {{"VOUCH_ADMIN_KEY", "hunter2"}}});
  ASSERT_THAT(settings, FailsWith(ErrorCode::kInvalid, "VOUCH_ADMIN_KEY: a key needs at least 16"));
  EXPECT_FALSE(settings.error().message.contains("hunter2"));
}

TEST_F(SettingsFile, ANamedFileMustExistAndItsPathsStartBesideIt) {
  const Settings settings = must(load_settings({.config = folder.write("etc/site.yaml", "data: state\n")}));
  EXPECT_EQ(settings.data, folder.path() / "etc/state");
  EXPECT_EQ(settings.policy_folder, folder.path() / "etc/state/policy");
  EXPECT_THAT(load_settings({.config = folder.path() / "none.yaml"}), FailsWith(ErrorCode::kNotFound, "none.yaml"));
}

TEST_F(SettingsFile, TheDataFolderFollowsXdg) {
  const std::string home = folder.path();
  EXPECT_EQ(must(load_settings({.environment = {{"HOME", home}, {"XDG_DATA_HOME", home}}})).data, home + "/vouch");
  EXPECT_EQ(must(load_settings({.environment = {{"HOME", home}, {"XDG_DATA_HOME", "x"}}})).data,
            home + "/.local/share/vouch");
}

TEST_F(SettingsFile, TodayFollowsTheTimeZone) {
  const ManualClock clock(must(parse_date("2024-04-30")) + 17h);
  EXPECT_EQ(format_date(App(must(load("timezone: Asia/Shanghai")), clock).today()), "2024-05-01");
  EXPECT_EQ(format_date(App(must(load("timezone: UTC")), clock).today()), "2024-04-30");
}

TEST(SettingTable, IsAllInTheManual) {
  const std::string manual = must(system::read_file("docs/settings.md", 1 << 20));
  for (const Setting& setting : setting_table())
    EXPECT_TRUE(manual.contains("| `" + std::string(setting.name) + "` |")) << setting.name;
}

}  // namespace
}  // namespace vouch::app
