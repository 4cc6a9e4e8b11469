#include <cmath>
#include <numeric>
#include <random>

#include "base/text/script.hpp"
#include "base/text/terms.hpp"
#include "knowledge/library/reading.hpp"
#include "support/databases.hpp"
#include "support/results.hpp"
#include "support/shelf.hpp"

namespace vouch::index {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr ChainLimits kSmall{.delta_passages = 2, .segment_passages = 16};

class Indexing : public DatabaseTest {
 protected:
  std::vector<fs::path> files() const {
    std::vector<fs::path> found;
    for (const auto& entry : fs::recursive_directory_iterator(shelf.index_folder.path())) {
      if (entry.is_regular_file()) found.push_back(entry.path());
    }
    return found;
  }
  void add_many(Shelf& to, int count, const std::string& word) {
    for (int i = 0; i < count; ++i) to.add(std::to_string(i) + ".md", word + " number " + std::to_string(i));
  }
  View view_of_new_process(store::Database& on) {
    return must(Index(on, shelf.index_folder.path(), embedder.id(), kSmall).view(shelf.everything()));
  }

  WordCounter counter;
  HashingEmbedder embedder;
  Shelf shelf{database(), counter, embedder, kSmall};
};

/// BM25 over whole texts, with nothing clever.
std::map<std::string, float> plain_bm25(const std::map<std::string, std::string>& texts,
                                        const std::vector<WeightedTerm>& query) {
  std::map<std::string, std::multiset<std::string>> terms;
  float total = 0;
  for (const auto& [id, words] : texts) {
    text::for_each_term(text::fold(words), [&](const text::Term& term) { terms[id].emplace(term.text); });
    total += static_cast<float>(terms[id].size());
  }
  const auto count = static_cast<float>(texts.size());
  std::map<std::string, float> scores;
  for (const WeightedTerm& term : query) {
    const auto with = static_cast<float>(
        std::ranges::count_if(terms, [&](const auto& one) { return one.second.contains(term.text); }));
    for (const auto& [id, bag] : terms) {
      const auto times = static_cast<float>(bag.count(term.text));
      if (times == 0) continue;
      const float length = static_cast<float>(bag.size()) / (total / count);
      scores[id] += term.weight * std::log(1 + (count - with + 0.5F) / (with + 0.5F)) * 1.9F * times /
                    (times + 0.9F * (0.4F + 0.6F * length));
    }
  }
  return scores;
}

TEST_P(Indexing, ScoresEqualThoseOfAPlainScanOfWhatTheAskerMayRead) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  const std::vector<std::string> words{"fee", "card", "loan", "rate", "dog", "年假", "审批"};
  std::map<std::string, std::string> open_texts;
  for (int step = 0; step < 60; ++step) {
    const std::string stem = "d" + std::to_string(random() % 14);
    const std::string name = stem + ".txt";
    std::string text;
    for (auto left = 1 + random() % 9; left > 0; --left) text += words[random() % words.size()] + " ";
    const auto action = random() % 5;
    if (action == 0 && open_texts.contains(name)) {
      must(library::remove_document(database(), name));
    } else {
      shelf.add(name, text, {.scopes = action == 1 ? std::vector<std::string>{"hr"} : std::vector<std::string>{}});
    }
    if (action == 1 || (action == 0 && open_texts.contains(name))) {
      open_texts.erase(name);
    } else {
      open_texts[name] = library::in_context(stem, "", text);
    }

    const std::vector<WeightedTerm> query{{words[random() % 3], 1}, {words[3 + random() % 4], 0.5F}};
    const auto expected = plain_bm25(open_texts, query);
    const View view = must(shelf.index.view({.as_of = shelf.today}));
    const auto hits = view.match(query);
    ASSERT_EQ(hits.size(), expected.size()) << "step " << step;
    EXPECT_EQ(view.passages(), open_texts.size());
    EXPECT_EQ(view.awaiting_vectors(), 0);
    for (const Hit& hit : hits) {
      EXPECT_NEAR(hit.score, expected.at(must(library::read_passage(database(), hit.passage, {}))->document_id), 1e-4);
    }
  }
}

TEST_P(Indexing, TheInt8ScanAgreesWithFloats) {
  const std::vector<std::string> texts{"a\ncard fee rate", "b\ncard loan", "c\ndog food bowl"};
  for (const std::string& text : texts) shelf.add(text.substr(0, 1) + ".txt", text.substr(2));
  const auto vectors = must(embedder.embed_queries(texts, {})).vectors;

  const auto hits =
      must(shelf.index.view(shelf.everything())).nearest(Quantised::from(vectors[0]), text::Language::kEnglish, 9);

  ASSERT_EQ(hits.size(), 3);
  for (std::size_t i = 0; i < hits.size(); ++i) {
    EXPECT_NEAR(hits[i].score, std::inner_product(vectors[0].begin(), vectors[0].end(), vectors[i].begin(), 0.0F),
                0.01);
  }
}

TEST_P(Indexing, AnotherProcessSeesAChangeAtOnce) {
  const auto other_database = test_database().open();
  Index other(*other_database, shelf.index_folder.path(), embedder.id(), kSmall);
  EXPECT_EQ(must(other.view(shelf.everything())).passages(), 0);

  add_many(shelf, 5, "fee");
  EXPECT_EQ(must(other.view(shelf.everything())).passages_with("fee").size(), 5);
  must(library::remove_document(database(), "3.md"));
  EXPECT_EQ(must(other.view(shelf.everything())).passages_with("fee").size(), 4);
}

TEST_P(Indexing, SmallSegmentsAreMerged) {
  add_many(shelf, 32, "fee");
  EXPECT_LE(files().size(), 12);  // Unmerged, there would be 32.
  EXPECT_EQ(view_of_new_process(database()).passages_with("fee").size(), 32);
}

TEST_P(Indexing, ASegmentWithManyRemovedPassagesIsBuiltAgain) {
  for (int i = 0; i < 8; ++i) shelf.files.write("in/" + std::to_string(i) + ".md", "fee " + std::to_string(i));
  shelf.load({.paths = {shelf.files.path() / "in"}});
  const fs::path segment = files().at(0);
  const auto size_after_removing = [&](const char* id) {
    must(library::remove_document(database(), id));
    must(shelf.index.compact());
    return fs::file_size(segment);
  };
  const auto whole = fs::file_size(segment);

  size_after_removing("in/0.md");
  EXPECT_EQ(size_after_removing("in/1.md"), whole);
  EXPECT_LT(size_after_removing("in/2.md"), whole);
  EXPECT_EQ(shelf.documents_with("fee", shelf.everything()).size(), 5);
}

TEST_P(Indexing, MissingAndDamagedSegmentsAreRebuilt) {
  add_many(shelf, 14, "fee");
  const auto before = files();
  ASSERT_GE(before.size(), 3);
  for (std::size_t i = 0; i < before.size(); ++i) {
    std::string bytes(i % 3 == 0 ? 3 : fs::file_size(before[i]), 'x');
    fs::remove(before[i]);
    if (i % 3 != 2) shelf.index_folder.write(before[i], bytes);
  }

  const View view = view_of_new_process(database());
  EXPECT_EQ(view.passages_with("fee").size(), 14);
  EXPECT_EQ(view.awaiting_vectors(), 0);
}

TEST_P(Indexing, SegmentsOfAnotherDatabaseAreNotUsed) {
  add_many(shelf, 6, "fee");
  const TestDatabase second(GetParam());
  const auto other_database = second.open();
  Shelf other(*other_database, counter, embedder, kSmall);
  add_many(other, 6, "loan");

  const View view = view_of_new_process(*other_database);
  EXPECT_THAT(view.passages_with("fee"), IsEmpty());
  EXPECT_EQ(view.passages_with("loan").size(), 6);
}

TEST_P(Indexing, WorksFromMemoryWhereItsFolderCannotBeWritten) {
  add_many(shelf, 4, "fee");
  Index homeless(database(), shelf.files.write("a file", "") / "index", embedder.id(), kSmall);
  EXPECT_EQ(must(homeless.view(shelf.everything())).passages_with("fee").size(), 4);
}

TEST_P(Indexing, SourcesAndJurisdictionsNarrowASearch) {
  shelf.add("a.md", "fee", {.source = "rules", .jurisdiction = "CN"});
  shelf.add("b.md", "fee", {.source = "rules", .jurisdiction = "EU"});
  shelf.add("c.md", "fee", {.source = "faq"});

  EXPECT_THAT(shelf.documents_with("fee", {.as_of = shelf.today, .sources = {"faq"}}), ElementsAre("c.md@1"));
  EXPECT_THAT(shelf.documents_with("fee", {.as_of = shelf.today, .jurisdictions = {"EU"}}),
              ElementsAre("b.md@1", "c.md@1"));
}

VOUCH_ON_BOTH_DATABASES(Indexing);

}  // namespace
}  // namespace vouch::index
