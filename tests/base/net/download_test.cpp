#include "base/net/download.hpp"

#include <gtest/gtest.h>

#include "base/core/hash.hpp"
#include "base/system/files.hpp"
#include "support/file_server.hpp"
#include "support/results.hpp"
#include "support/temp_folder.hpp"

namespace vouch::net {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using Request = FileServer::Request;

const std::string kBytes = [] {
  std::string bytes;
  for (int i = 0; bytes.size() < 60'000; ++i) bytes += std::to_string(i);
  return bytes.substr(0, 60'000);
}();

std::string obeying_range(const Request& request) {
  return FileServer::reply(request.from > 0 ? 206 : 200, kBytes.substr(request.from));
}

/// The same reply, cut off after `count` bytes of its body.
std::string cut(const std::string& reply, std::size_t count) {
  return reply.substr(0, reply.find("\r\n\r\n") + 4 + count);
}

std::vector<std::size_t> starts(const FileServer& server) {
  std::vector<std::size_t> starts;
  for (const Request& request : server.requests()) starts.push_back(request.from);
  return starts;
}

class Download : public testing::Test {
 protected:
  Result<void> from(const std::string& base_url) {
    return download({.url = base_url + "/file", .size = kBytes.size(), .sha256 = sha256(kBytes)}, path, options);
  }
  bool arrived() const {
    return system::read_file(path, kBytes.size()) == kBytes && !exists(folder.path() / "file.part");
  }

  TempFolder folder;
  std::filesystem::path path = folder.path() / "file";
  DownloadOptions options{.attempts = 2, .first_pause = 1ms};
};

TEST_F(Download, FetchesOnceAndReportsProgress) {
  const FileServer server(obeying_range);
  std::vector<std::uint64_t> progress;
  options.on_progress = [&](std::uint64_t received) { progress.push_back(received); };

  must(from(server.url()));
  must(from(server.url()));

  EXPECT_TRUE(arrived());
  EXPECT_THAT(starts(server), ElementsAre(0));
  ASSERT_GT(progress.size(), 1);
  EXPECT_EQ(progress.back(), kBytes.size());
}

TEST_F(Download, ReplacesADamagedFile) {
  const FileServer server(obeying_range);
  folder.write("file", std::string(kBytes.size(), 'x'));
  must(from(server.url()));
  EXPECT_TRUE(arrived());
}

TEST_F(Download, ResumesAnEarlierCallThroughARedirect) {
  const FileServer server([](const Request& request) {
    return request.path == "/file" ? FileServer::reply(302, "moved", "Location: /cdn\r\n") : obeying_range(request);
  });
  folder.write("file.part", kBytes.substr(0, 1234));
  must(from(server.url()));
  EXPECT_TRUE(arrived());
  EXPECT_THAT(starts(server), ElementsAre(1234, 1234));
}

TEST_F(Download, KeepsTryingWhileItGetsFurther) {
  const FileServer server([](const Request& request) { return cut(obeying_range(request), 15'000); });
  must(from(server.url()));
  EXPECT_TRUE(arrived());
  EXPECT_THAT(starts(server), ElementsAre(0, 15'000, 30'000, 45'000));
}

TEST_F(Download, StartsAgainWhenTheServerIgnoresTheRange) {
  const FileServer server([](const Request&) { return FileServer::reply(200, kBytes); });
  folder.write("file.part", kBytes.substr(0, 1234));
  must(from(server.url()));
  EXPECT_TRUE(arrived());
  EXPECT_THAT(starts(server), ElementsAre(1234));
}

TEST_F(Download, GivesUpWhenEveryTryEndsAtTheSamePlaceAndKeepsWhatCame) {
  const FileServer server([](const Request&) { return cut(FileServer::reply(200, kBytes), 100); });
  EXPECT_THAT(from(server.url()), FailsWith(ErrorCode::kUnavailable, server.url() + "/file"));
  EXPECT_EQ(system::read_file(folder.path() / "file.part", 100), kBytes.substr(0, 100));
}

TEST_F(Download, DiscardsADamagedPart) {
  const FileServer server(obeying_range);
  folder.write("file.part", "not the start");
  must(from(server.url()));
  EXPECT_TRUE(arrived());
  EXPECT_THAT(starts(server), ElementsAre(13, 0));
}

TEST_F(Download, RefusesOtherBytesOfAnyLength) {
  for (const std::size_t size : {0UL, kBytes.size() - 1, kBytes.size(), kBytes.size() + 1}) {
    const FileServer server([&](const Request&) { return FileServer::reply(200, std::string(size, 'x')); });
    EXPECT_THAT(from(server.url()), FailsWith(ErrorCode::kInvalid, "checksum"));
    EXPECT_FALSE(exists(path));
    EXPECT_THAT(starts(server), ElementsAre(0));
  }
}

TEST_F(Download, DoesNotRetryAMissingFileOrShowAPassword) {
  const FileServer server([](const Request&) { return FileServer::reply(404, "no"); });
  EXPECT_THAT(from(std::string(server.url()).insert(7, "user:secret@")),
              FailsWith(ErrorCode::kNotFound, "cannot download " + server.url() + "/file: the server answered 404"));
  EXPECT_EQ(server.requests().size(), 1);
}

TEST_F(Download, RetriesABusyServer) {
  const FileServer server([](const Request& request) {
    return request.number == 0 ? FileServer::reply(503, "busy") : obeying_range(request);
  });
  must(from(server.url()));
  EXPECT_TRUE(arrived());
}

TEST_F(Download, AbandonsAStalledTry) {
  const FileServer server([](const Request& request) { return request.number == 0 ? "" : obeying_range(request); });
  options.stall_timeout = 1s;
  must(from(server.url()));
  EXPECT_TRUE(arrived());
}

TEST_F(Download, SpeaksOnlyHttp) {
  EXPECT_THAT(from("file://" + folder.write("source/file", kBytes).parent_path().string()),
              FailsWith(ErrorCode::kInvalid, "Protocol"));
}

}  // namespace
}  // namespace vouch::net
