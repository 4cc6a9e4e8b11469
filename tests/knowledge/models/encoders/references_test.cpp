// Compares the real models with `transformers` in fp32. tools/make_encoder_references.py writes the expected values.
#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <thread>

#include "base/core/json.hpp"
#include "base/system/files.hpp"
#include "knowledge/models/encoders/model_folders.hpp"
#include "knowledge/models/encoders/tokenizer.hpp"
#include "support/models.hpp"
#include "support/results.hpp"

namespace vouch::models {
namespace {

using Texts = std::vector<std::string>;

// The logits span about -10 to 10.
constexpr double kWorstLogitError = 0.4;
constexpr double kMeanLogitError = 0.15;
constexpr double kLeastCosine = 0.999;
// With only a row or two to pool, rounding errors do not average out.
constexpr double kLeastCosineOfFewRows = 0.997;

const Json& references() {
  static const Json json =
      must(system::read_file("tests/knowledge/models/encoders/references.json", 1 << 20).and_then(parse_json));
  return json;
}

std::string text_of(const Json& name) { return references().at("texts").at(name.get<std::string>()); }

double dot(const std::vector<float>& a, const std::vector<float>& b) {
  EXPECT_EQ(a.size(), b.size());
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

const Tokenizer& tokenizer() { return dynamic_cast<const Tokenizer&>(*real_encoders().token_counter); }

TEST(Tokenizer, GivesTheReferenceIdsOfSingleTexts) {
  for (const Json& expected : references().at("embeddings")) {
    EXPECT_EQ(single_sequence(tokenizer().encode(text_of(expected["text"])), 128),
              expected["ids"].get<std::vector<int>>())
        << expected["text"];
  }
}

TEST(Tokenizer, GivesTheReferenceIdsOfPairs) {
  for (const Json& expected : references().at("scores")) {
    EXPECT_EQ(pair_sequence(tokenizer().encode(text_of(expected["query"])),
                            tokenizer().encode(text_of(expected["text"])), 512),
              expected["ids"].get<std::vector<int>>())
        << expected["query"] << expected["text"];
  }
}

TEST(Tokenizer, TextCannotSpellAMarker) {
  EXPECT_THAT(tokenizer().encode("a <s> b </s></s> <pad> c"), testing::Each(testing::Gt(3)));
}

TEST(Tokenizer, ReadsBytesThatAreNotUtf8) {
  EXPECT_EQ(tokenizer().encode("fee \xff\xfe due").back(), tokenizer().encode("due").back());
}

TEST(Embedder, GivesTheReferenceVectorsForQueriesAndPassagesAlike) {
  const Json& expected = references().at("embeddings");
  Texts texts;
  std::size_t tokens = 0;
  for (const Json& each : expected) {
    texts.push_back(text_of(each["text"]));
    tokens += each["ids"].size();
  }

  const Embeddings embedded = must(real_encoders().embedder->embed_queries(texts, {}));

  EXPECT_EQ(embedded.tokens, tokens);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    EXPECT_NEAR(dot(embedded.vectors[i], embedded.vectors[i]), 1, 1e-5);
    EXPECT_GT(dot(embedded.vectors[i], expected[i]["mean"]), texts[i].empty() ? kLeastCosineOfFewRows : kLeastCosine)
        << expected[i]["text"];
  }
  EXPECT_EQ(must(real_encoders().embedder->embed_passages(texts)).vectors, embedded.vectors);
}

TEST(Embedder, ALocalFolderChoosesItsPoolingAndPrompts) {
  const TempFolder folder;
  link_files(pulled_folder(kDefaultEmbedder), folder.path() / "own", {kConfigFile, kWeightsFile, kVocabularyFile});
  folder.write("own/1_Pooling/config.json", R"({"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false})");
  folder.write("own/config_sentence_transformers.json", R"({"prompts": {"query": "query: "}})");
  write_tiny_model(folder, "reranker", {});
  system::Scheduler scheduler;
  const Encoders own = must(load_encoders({.cache_folder = folder.path() / "cache",
                                           .embedder_folder = folder.path() / "own",
                                           .reranker_folder = folder.path() / "reranker"},
                                          scheduler));
  const Json& cases = references().at("embeddings");
  const Json& expected = *std::ranges::find_if(cases, [](const Json& each) { return each.contains("first_token"); });
  const std::string text = text_of(expected["text"]);

  const auto passages = must(own.embedder->embed_passages(Texts{text, "query: " + text})).vectors;

  EXPECT_GT(dot(passages[0], expected["first_token"]), kLeastCosineOfFewRows);
  EXPECT_EQ(must(own.embedder->embed_queries(Texts{text}, {})).vectors[0], passages[1]);
  EXPECT_NE(own.embedder->id(), real_encoders().embedder->id());
}

TEST(Reranker, GivesTheReferenceLogits) {
  const Json& cases = references().at("scores");
  double total_error = 0;
  for (const Json& expected : cases) {
    const Relevance scored =
        must(real_encoders().reranker->score(text_of(expected["query"]), Texts{text_of(expected["text"])}, {}));
    const double error = std::abs(scored.logits[0] - expected["logit"].get<double>());
    EXPECT_LT(error, kWorstLogitError) << expected["query"] << expected["text"];
    EXPECT_EQ(scored.tokens, expected["ids"].size());
    total_error += error;
  }
  EXPECT_LT(total_error / static_cast<double>(cases.size()), kMeanLogitError);
}

TEST(Reranker, AScoreDependsOnNeitherTheOtherTextsNorOtherCallers) {
  const Reranker& reranker = *real_encoders().reranker;
  const std::string query = text_of("chinese_question");
  const Texts texts{text_of("emoji"), text_of("chinese"), text_of("long_chinese"), text_of("english")};
  std::vector<float> alone;
  for (const std::string& text : texts) alone.push_back(must(reranker.score(query, Texts{text}, {})).logits[0]);

  std::vector<std::jthread> callers(3);
  for (auto& caller : callers) {
    caller = std::jthread([&] { EXPECT_EQ(must(reranker.score(query, texts, {})).logits, alone); });
  }
}

TEST(Encoders, BeginNothingAfterTheDeadline) {
  const Deadline passed = Deadline::after(std::chrono::milliseconds(0));
  EXPECT_THAT(real_encoders().reranker->score("q", Texts{"a"}, passed),
              FailsWith(ErrorCode::kDeadline, "time ran out"));
  EXPECT_THAT(real_encoders().embedder->embed_queries(Texts{"a"}, passed),
              FailsWith(ErrorCode::kDeadline, "time ran out"));
}

}  // namespace
}  // namespace vouch::models
