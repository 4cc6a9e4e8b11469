#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>

#include "base/graph/runner.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"

namespace vouch::graph {

using namespace std::chrono_literals;

/// A state that spells out what has been applied to it, in order.
struct Word {
  static constexpr int kVersion = 1;
  struct Update {
    std::string letters;
  };
  std::string text;
};
inline void reduce(Word& word, const Word::Update& update) { word.text += update.letters; }
inline void to_json(Json& json, const Word& word) { json = word.text; }
inline void from_json(const Json& json, Word& word) { word.text = json; }
inline void to_json(Json& json, const Word::Update& update) { json = update.letters; }
inline void from_json(const Json& json, Word::Update& update) { update.letters = json; }

using Builder = GraphBuilder<Word>;
using Made = Outcome<Word::Update>;

/// A node that adds its letters, tells of them in an event, and pauses if given a key.
inline Builder::Node add(const std::string& letters, const std::string& wait_on = "") {
  return [=](const Word&, const Context&) {
    return Made{.update = {letters}, .events = {{"added", letters}}, .wait_on = wait_on};
  };
}

/// A process's database, which fails at its nth write: before the commit or after it, and once or from then on.
class FailingDatabase final : public store::Database {
 public:
  struct Plan {
    int at_write = 0;
    bool after_commit = false;
    bool for_good = true;
  };

  FailingDatabase(std::unique_ptr<Database> real, Plan plan) : real_(std::move(real)), plan_(plan) {}

  Result<store::Rows> query(std::string_view sql, const store::Row& parameters) override {
    return dead_ ? down() : real_->query(sql, parameters);
  }
  Result<void> read(const std::function<Result<void>(Reader&)>& body) override {
    return dead_ ? down() : real_->read(body);
  }
  Result<void> write(const store::Write& body) override {
    const std::scoped_lock one_at_a_time(mutex_);
    if (dead_) return down();
    if (++writes_ != plan_.at_write) return real_->write(body);
    if (plan_.after_commit) VOUCH_TRY(real_->write(body));
    dead_ = plan_.for_good;
    return down();
  }

  void die() { dead_ = true; }
  int writes() const { return writes_; }

 private:
  static std::unexpected<Error> down() { return fail(ErrorCode::kUnavailable, "the database is down"); }

  std::unique_ptr<Database> real_;
  Plan plan_;
  std::mutex mutex_;
  std::atomic<int> writes_ = 0;
  std::atomic<bool> dead_ = false;
};

/// Counts calls by name, from any thread.
class Tally {
 public:
  int count(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    return ++counts_[name];
  }
  std::map<std::string, int> counts() const {
    const std::scoped_lock lock(mutex_);
    return counts_;
  }

 private:
  mutable std::mutex mutex_;
  std::map<std::string, int> counts_;
};

/// Leases last an hour here, and lapse only when a test says so.
class GraphTest : public DatabaseTest {
 protected:
  static constexpr jobs::QueueOptions kQueueOptions{.lease = 1h, .poll = 2ms, .first_retry = 1ms};

  /// Another process on the same database.
  struct Process {
    explicit Process(const TestDatabase& shared, FailingDatabase::Plan plan = {}) : database(shared.open(), plan) {}
    FailingDatabase database;
    jobs::Queue queue{database, kQueueOptions};
  };

  void SetUp() override {
    must(store::migrate(database(), std::array{jobs::schema(), schema()}));
    must(database().write(statement("CREATE TABLE tickets (id TEXT PRIMARY KEY, answer TEXT)")));
  }

  Runner<Word> runner_of(const Builder& builder, RunOptions options = {}) {
    return {must(builder.compile()), queue, options};
  }
  void lapse_leases() {
    must(database().write(statement("UPDATE jobs SET leased_until = 1 WHERE leased_until IS NOT NULL")));
  }
  std::int64_t rows_in(const std::string& table) {
    return must(database().query("SELECT COUNT(*) FROM " + table))[0][0].integer();
  }
  std::vector<Step> history(const std::string& id = "run") { return must(read_history(database(), id)); }

  static store::Write open_ticket(const std::string& id) {
    return statement("INSERT INTO tickets (id) VALUES (?)", {id});
  }
  static store::Write answer_ticket(const std::string& answer) {
    return [=](store::Transaction& transaction) -> Result<void> {
      if (VOUCH_TRY(transaction.execute("UPDATE tickets SET answer = ? WHERE answer IS NULL", {answer})) > 0) return {};
      return fail(ErrorCode::kConflict, "the ticket is answered already");
    };
  }

  jobs::Queue queue{database(), kQueueOptions};
};

}  // namespace vouch::graph
