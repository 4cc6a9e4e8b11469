#pragma once

#include "support/databases.hpp"
#include "support/results.hpp"
#include "support/served.hpp"

namespace vouch {

/// What `Installation::load_handbook` answers, and what it plainly does not.
constexpr const char* kCovered = "How much does a replacement library card cost?";
constexpr const char* kCoveredAnswer = "A replacement library card costs 12 euros.";
constexpr const char* kUncovered = "Which volcano on Mars is the tallest?";

/// A data folder and a database, used through the real program.
class Installation {
 public:
  explicit Installation(Backend backend = Backend::kSqlite) : database_(backend) {}

  std::filesystem::path data() const { return database_.file().parent_path(); }
  const TempFolder& files() const { return files_; }
  std::unique_ptr<store::Database> open_database() const { return database_.open(); }

  /// `more`, and what points the program at this installation.
  Environment environment(Environment more = {}) const {
    more.insert({{"VOUCH_DATA", data()}, {"VOUCH_DATABASE_URL", database_.url()}, {"VOUCH_ADMIN_KEY", kAdminKey}});
    return more;
  }

  Ended run(std::vector<std::string> arguments, Environment more = {}) const {
    return Process({.arguments = std::move(arguments), .environment = environment(std::move(more))}).wait();
  }

  /// The result of a command that must succeed.
  Json json(std::vector<std::string> arguments) const {
    arguments.emplace_back("--json");
    return run(std::move(arguments)).json();
  }

  Served serve(Environment more = {}) const { return Served(environment(std::move(more))); }

  std::string key_for(const std::string& user, const std::vector<std::string>& flags = {}) const {
    std::vector<std::string> arguments{"keys", "create", "--user", user};
    arguments.append_range(flags);
    return json(arguments)["key"];
  }

  void load_handbook() const {
    files_.write("handbook/cards.md", std::string("# Library cards\n\n## Replacement\n\n") + kCoveredAnswer + "\n");
    files_.write("handbook/hours.md", "# 阅览室\n\n阅览室每天上午九点开门。\n");
    json({"ingest", files_.path() / "handbook"});
  }

  /// A document for the scope "payroll", which answers kSecretQuestion.
  void load_secret() const {
    json({"ingest", files_.write("bonus.md", "# Bonuses\n\nThe annual bonus of a librarian is 900 euros.\n"), "--scope",
          "payroll"});
  }
  static constexpr const char* kSecretQuestion = "How much is the annual bonus of a librarian?";

 private:
  TestDatabase database_;
  TempFolder files_;
};

/// A member that is a string.
inline std::string text_of(const Json& value) { return value.get<std::string>(); }

/// Matches an Ended with this exit status, and these words on standard error.
MATCHER_P2(ExitsWith, status, words, "") {
  *result_listener << "status " << arg.status << ", " << arg.err;
  return arg.status == status && arg.err.contains(words);
}

/// Matches an HttpReply that is a whole problem document with this status, and these words in its detail.
MATCHER_P2(IsProblem, status, words, "") {
  *result_listener << arg.headers << arg.body;
  if (arg.status != status || arg.header("Content-Type") != "application/problem+json") return false;
  const Json problem = arg.json();
  return problem["status"] == status && problem["request_id"] == arg.header("X-Request-Id") &&
         text_of(problem["detail"]).contains(words);
}

}  // namespace vouch
