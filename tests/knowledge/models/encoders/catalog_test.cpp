#include "knowledge/models/encoders/catalog.hpp"

#include <gtest/gtest.h>

#include "base/system/files.hpp"
#include "knowledge/models/encoders/model_folders.hpp"
#include "support/file_server.hpp"
#include "support/results.hpp"

namespace vouch::models {
namespace {

class Catalog : public testing::Test {
 protected:
  Catalog() { write_tiny_model(folder, "tiny", {}); }

  /// The default reranker, with its large files already there.
  void nearly_pull_reranker() {
    link_files(pulled_folder(kDefaultReranker), pulled_folder(kDefaultReranker, settings.cache_folder),
               {kWeightsFile, kVocabularyFile});
    settings.embedder_folder = folder.path() / "tiny";
  }

  TempFolder folder;
  EncoderSettings settings{.cache_folder = folder.path() / "cache", .hub_url = ""};
  system::Scheduler scheduler;
};

TEST_F(Catalog, AMissingModelSaysHowToGetIt) {
  const auto says_to_pull = FailsWith(ErrorCode::kUnavailable, "model missing: run `vouch models pull`");
  EXPECT_THAT(load_encoders(settings, scheduler), says_to_pull);
  EXPECT_THAT(load_token_counter(settings), says_to_pull);
}

TEST_F(Catalog, PullsAtOnceFetchADamagedFileOnceFromTheMirror) {
  nearly_pull_reranker();
  const std::string config = must(system::read_file(pulled_folder(kDefaultReranker) / kConfigFile, 1 << 20));
  folder.write(pulled_folder(kDefaultReranker, "cache") / kConfigFile, std::string(config.size(), ' '));
  EXPECT_THAT(load_encoders(settings, scheduler), FailsWith(ErrorCode::kUnavailable, "model damaged"));
  const FileServer mirror([&](const FileServer::Request&) { return FileServer::reply(200, config); });
  settings.hub_url = mirror.url() + "/hub/";
  std::string last_progress;
  const auto pull_all = [&] {
    EXPECT_TRUE(pull(settings, [&](const PullProgress& progress) {
      last_progress = std::string(progress.file) + (progress.received == progress.size ? " whole" : " in part");
    }));
  };

  {
    const std::jthread other(pull_all);
    pull_all();
  }

  ASSERT_EQ(mirror.requests().size(), 1);
  EXPECT_EQ(
      mirror.requests()[0].path,
      "/hub/cross-encoder/mmarco-mMiniLMv2-L12-H384-v1/resolve/1427fd652930e4ba29e8149678df786c240d8825/config.json");
  EXPECT_EQ(last_progress, "config.json whole");
  EXPECT_TRUE(load_encoders(settings, scheduler));
}

TEST_F(Catalog, AFailedPullNamesTheWayOut) {
  const FileServer mirror([](const FileServer::Request&) { return FileServer::reply(404, ""); });
  settings.hub_url = mirror.url();
  EXPECT_THAT(pull(settings, {}), FailsWith(ErrorCode::kNotFound, "HF_ENDPOINT"));
}

TEST_F(Catalog, CountsTokensWithoutPreparingAModel) {
  settings.embedder_folder = folder.path() / "tiny";
  EXPECT_EQ(must(load_token_counter(settings))->count("Hello world!"), 3);
  EXPECT_FALSE(exists(settings.cache_folder));
}

TEST_F(Catalog, ALocalModelIsReadUpToItsOwnLength) {
  settings.embedder_folder = settings.reranker_folder = folder.path() / "tiny/";
  const Encoders encoders = must(load_encoders(settings, scheduler));
  const std::vector<std::string> texts{std::string(1000, '7')};

  EXPECT_THAT(encoders.embedder->id(), testing::StartsWith("tiny@"));
  EXPECT_EQ(must(encoders.embedder->embed_passages(texts)).vectors[0].size(), 8);
  EXPECT_EQ(must(encoders.reranker->score("fee", texts, {})).tokens, 32);
}

TEST_F(Catalog, AFolderWithoutASentencePieceVocabularyIsRefused) {
  settings.embedder_folder = settings.reranker_folder = folder.path() / "tiny";
  const auto vocabulary = folder.write("tiny/sentencepiece.bpe.model", "[PAD]\n[UNK]\n");
  EXPECT_THAT(load_encoders(settings, scheduler), FailsWith(ErrorCode::kInvalid, "not a SentencePiece vocabulary"));

  remove(vocabulary);
  EXPECT_THAT(load_encoders(settings, scheduler), FailsWith(ErrorCode::kInvalid, "has no sentencepiece.bpe.model"));
}

}  // namespace
}  // namespace vouch::models
