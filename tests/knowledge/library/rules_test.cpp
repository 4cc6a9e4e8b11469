// Random changes, with readers in other "processes", against a plain model of the rules.
#include <format>
#include <mutex>
#include <random>
#include <thread>

#include "knowledge/library/decisions.hpp"
#include "knowledge/library/reading.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"
#include "support/shelf.hpp"

namespace vouch::library {
namespace {

using std::chrono::days;
using Names = std::set<std::string>;

const Date kFirstDay = day("2025-01-01");

struct Asker {
  Scopes scopes;
  Date as_of;
};

struct Model {
  struct Text {
    int number = 0;
    std::string word;
    std::optional<Date> stated_from;
    Date starts = Date::min();
    Date ends = Date::max();
  };
  struct Paper {
    std::vector<Text> texts;  // None while it is removed.
    int revisions_ever = 0;
    Scopes scopes;
    Text last;  // Even while it is removed.
  };
  struct Link {
    Date decided_on;
    Date from;
  };

  void ingest(const std::string& id, const std::string& word, const Labels& labels, Date today) {
    Paper& paper = papers.try_emplace(id, Paper{.scopes = folder_scopes}).first->second;
    if (paper.texts.empty() || paper.texts.back().word != word) {
      Text text{++paper.revisions_ever, word, labels.valid_from, labels.valid_from.value_or(Date::min())};
      const bool new_date =
          labels.valid_from && !paper.texts.empty() && labels.valid_from != paper.texts.back().stated_from;
      if (!paper.texts.empty() && !new_date) text.starts = std::max(text.starts, today);
      const bool follows = !paper.texts.empty() || paper.last.word == word;
      if (follows && (!labels.valid_from || labels.valid_from == paper.last.stated_from)) text.ends = paper.last.ends;
      paper.texts.push_back(text);
    }
    set(id, labels);
  }

  void set(const std::string& id, const Labels& labels) {
    Paper& paper = papers.at(id);
    paper.scopes = labels.scopes.value_or(paper.scopes);
    Text& last = paper.texts.back();
    if (labels.valid_from && labels.valid_from != last.stated_from)
      last.starts = *(last.stated_from = labels.valid_from);
    last.ends = labels.valid_until.value_or(last.ends);
    paper.last = last;
    follow_dates();
  }

  void follow_dates() {
    for (auto& [pair, link] : links) {
      if (!has(pair.second)) continue;
      const Date first = std::ranges::min(papers.at(pair.second).texts, {}, &Text::starts).starts;
      link.from = first == Date::min() ? link.decided_on : first;
    }
  }

  bool has(const std::string& id) const { return papers.contains(id) && !papers.at(id).texts.empty(); }

  bool leads_to(const std::string& from, const std::string& to) const {
    return from == to || std::ranges::any_of(links, [&](const auto& link) {
             return link.first.first == from && leads_to(link.first.second, to);
           });
  }

  Names seen_by(const Asker& asker) const {
    Names seen;
    for (const auto& [id, paper] : papers) {
      const auto holds = [&](const std::string& scope) { return std::ranges::contains(asker.scopes, scope); };
      if (!paper.scopes.empty() && std::ranges::none_of(paper.scopes, holds)) continue;
      const auto ends_it = [&](const auto& link) { return link.first.first == id && link.second.from <= asker.as_of; };
      if (std::ranges::any_of(links, ends_it)) continue;
      const Text* started = nullptr;
      for (const Text& text : paper.texts) started = text.starts <= asker.as_of ? &text : started;
      if (started != nullptr && asker.as_of <= started->ends) seen.insert(std::format("{}@{}", id, started->number));
    }
    return seen;
  }

  std::map<std::string, Paper> papers;
  std::map<std::pair<std::string, std::string>, Link> links;  // By the older and the newer.
  Scopes folder_scopes{"a", "b"};
};

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
  std::string id() { return std::format("d{}.txt", below(6)); }
  Scopes scopes() { return std::vector<Scopes>{{}, {"a"}, {"a", "b"}, {"a", "b"}, {"c"}}[below(5)]; }
  Asker asker() { return {scopes(), kFirstDay + days(below(70) - 5)}; }

  /// No last day lies before a first day.
  Labels labels() {
    Labels labels;
    if (below(4) == 0) labels.scopes = scopes();
    if (below(3) == 0) labels.valid_from = kFirstDay + days(below(8) * 5);
    if (below(6) == 0) labels.valid_until = kFirstDay + days(35 + below(25));
    return labels;
  }

 private:
  std::mt19937 random_;
};

class Rules : public DatabaseTest {
 protected:
  /// The documents and revisions that a search finds, each of which must be whole.
  static Names search(store::Database& database, index::Index& index, const Asker& asker) {
    const index::View view = must(index.view({.rights = {.scopes = asker.scopes}, .as_of = asker.as_of}));
    const auto firsts = view.passages_with("alpha");
    EXPECT_EQ(view.passages_with("omega").size(), firsts.size());
    Names found;
    for (const PassageId id : firsts) {
      const auto row =
          must(database.query("SELECT document_id, number FROM revisions WHERE key = ?", {revision_of(id)}));
      found.insert(std::format("{}@{}", row.at(0)[0].text(), row[0][1].integer()));
    }
    return found;
  }

  /// Decides on a change, applies it to `model`, and gives the same change to the library.
  std::function<void()> next_change(Model& model, Dice& dice) {
    const std::string id = dice.id();
    const std::string other = dice.id();
    const Labels labels = dice.labels();
    const Decider decider{"ada", shelf.today};
    const int action = dice.below(10);
    if (action < 5 || !model.has(id)) {
      const std::string word = std::format("{} w{}", id, dice.below(3));
      model.ingest(id, word, labels, shelf.today);
      const auto file = shelf.files.write("in/" + id, std::format("第一条 alpha {0}。\n\n第二条 omega {0}。", word));
      return [=, this] { EXPECT_THAT(shelf.load({.paths = {file}, .labels = labels}).failed, testing::IsEmpty()); };
    }
    if (action == 5) {
      model.papers.at(id).texts.clear();
      return [=, this] { must(remove_document(database(), id)); };
    }
    if (action == 6) {
      model.set(id, labels);
      return [=, this] { must(set_labels(database(), id, labels, decider.today, "ada")); };
    }
    if (model.links.erase({id, other}) == 1)
      return [=, this] { must(undo_supersession(database(), id, other, decider)); };
    const bool allowed =
        model.has(other) && model.papers.at(id).scopes == model.papers.at(other).scopes && !model.leads_to(other, id);
    if (allowed) model.links[{id, other}] = {.decided_on = shelf.today};
    model.follow_dates();
    supersessions += allowed ? 1 : 0;
    return [=, this] { EXPECT_EQ(supersede(database(), id, other, decider).has_value(), allowed); };
  }

  /// What a reader finds must be what the model gives at some moment while it looks.
  void read_until(const std::stop_token& stop, unsigned seed) {
    const auto own_database = test_database().open();
    index::Index own_index(*own_database, shelf.index_folder.path(), embedder.id(), kSmall);
    for (Dice dice(seed); !stop.stop_requested(); ++reads) {
      const Asker asker = dice.asker();
      const std::size_t earliest = acknowledged;
      const Names found = search(*own_database, own_index, asker);
      const std::scoped_lock lock(mutex);
      ASSERT_TRUE(std::ranges::any_of(std::span(history).subspan(earliest),
                                      [&](const Model& model) { return model.seen_by(asker) == found; }))
          << "from step " << earliest << ": " << testing::PrintToString(found);
    }
  }

  static constexpr index::ChainLimits kSmall{.delta_passages = 4, .segment_passages = 40};
  WordCounter counter;
  HashingEmbedder embedder;
  Shelf shelf{database(), counter, embedder, kSmall};
  std::mutex mutex;  // Guards `history`.
  std::vector<Model> history{1};
  std::atomic<std::size_t> acknowledged = 0;
  std::atomic<std::size_t> reads = 0;
  int supersessions = 0;
};

TEST_P(Rules, SearchesAndReadsEqualThoseOfAPlainModel) {
  Model model;
  std::filesystem::create_directory(shelf.files.path() / "in");
  shelf.load({.paths = {shelf.files.path() / "in"}, .labels = {.scopes = model.folder_scopes}});
  const std::jthread one([&](const std::stop_token& stop) { read_until(stop, 1); });
  const std::jthread another([&](const std::stop_token& stop) { read_until(stop, 2); });

  Dice dice(GetParam() == Backend::kSqlite ? 11 : 12);
  for (int step = 1; step <= 300; ++step) {
    shelf.today = kFirstDay + days(step / 6);
    const auto change = next_change(model, dice);
    {
      const std::scoped_lock lock(mutex);
      history.push_back(model);
    }
    change();
    ++acknowledged;

    for (int i = 0; i < 4; ++i) {
      const Asker asker = dice.asker();
      const Filter filter{.rights = {.scopes = asker.scopes}, .as_of = asker.as_of};
      ASSERT_EQ(shelf.documents_with("omega", filter), model.seen_by(asker)) << "step " << step;
      Names listed;
      for (const Document& document : must(list_documents(database(), {}, "", filter.rights)))
        listed.insert(document.id);
      for (const auto& [id, paper] : model.papers) {
        const bool readable = model.has(id) && filter.rights.may_read(paper.scopes);
        const PassageId first = first_passage_of(must(find_document(database(), id))->latest.key);
        ASSERT_EQ(listed.contains(id), readable) << "step " << step;
        ASSERT_EQ(must(read_passage(database(), first, filter.rights)).has_value(), readable) << "step " << step;
      }
    }
  }
  EXPECT_GT(reads, 0);
  EXPECT_GT(supersessions, 5);
}

VOUCH_ON_BOTH_DATABASES(Rules);

}  // namespace
}  // namespace vouch::library
