#include "base/system/files.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <iostream>
#include <thread>
#include <vector>

#include "base/system/file_lock.hpp"
#include "base/system/mapped_file.hpp"
#include "support/results.hpp"
#include "support/temp_folder.hpp"

namespace vouch::system {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t entries_in(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

TEST(ReadFile, GivesEveryByteUpToTheLimit) {
  const TempFolder folder;
  const std::string bytes = std::string(200'000, '\0') + "末尾";
  const auto path = folder.write("a", bytes);

  EXPECT_EQ(read_file(path, bytes.size()), bytes);
  EXPECT_THAT(read_file(path, bytes.size() - 1), FailsWith(ErrorCode::kTooLarge, path.string()));
}

TEST(ReadFile, StopsReadingAStreamWithNoEnd) {
  EXPECT_THAT(read_file("/dev/zero", 1000), FailsWith(ErrorCode::kTooLarge, "1000 bytes"));
}

TEST(ReadFile, TellsAnAbsentFileFromAFolder) {
  const TempFolder folder;
  EXPECT_THAT(read_file(folder.path() / "absent", 10), FailsWith(ErrorCode::kNotFound, "absent"));
  EXPECT_THAT(read_file(folder.path(), 10), FailsWith(ErrorCode::kInvalid, "Is a directory"));
}

TEST(WriteFileAtomically, ReadersSeeOneWritersBytesWhole) {
  const TempFolder folder;
  const auto path = folder.write("shared", std::string(100'000, 'a'));
  std::atomic<int> writing = 2;
  const auto write = [&](char letter) {
    for (int i = 0; i < 20; ++i) EXPECT_TRUE(write_file_atomically(path, std::string(100'000, letter)));
    --writing;
  };
  const std::jthread first(write, 'b');
  const std::jthread second(write, 'c');

  do {
    const std::string seen = must(read_file(path, 100'000));
    ASSERT_TRUE(seen == std::string(100'000, seen[0]));
  } while (writing > 0);
  EXPECT_EQ(entries_in(folder.path()), 1);
}

TEST(WriteFileAtomically, LeavesNothingBehindWhenItFails) {
  const TempFolder folder;
  folder.write("taken/file", "kept");

  EXPECT_THAT(write_file_atomically(folder.path() / "taken", "new"), FailsWith(ErrorCode::kStorage, "taken"));
  EXPECT_EQ(entries_in(folder.path()), 1);
}

TEST(WriteAll, AFullDiskIsNamedWithItsCure) {
  const FileDescriptor full(::open("/dev/full", O_WRONLY));
  EXPECT_THAT(write_all(full, "x", "index"), FailsWith(ErrorCode::kStorage, "Free some space"));
}

TEST(EnsureWritableFolder, MakesItPrivateAndLeavesAnExistingOneAlone) {
  const TempFolder folder;
  const auto data = folder.path() / "parent/data/";
  must(ensure_writable_folder(data));
  EXPECT_EQ(fs::status(data).permissions(), fs::perms::owner_all);

  fs::permissions(data, fs::perms::group_read, fs::perm_options::add);
  must(ensure_writable_folder(data));
  EXPECT_EQ(fs::status(data).permissions(), fs::perms::owner_all | fs::perms::group_read);
}

TEST(EnsureWritableFolder, RefusesAPlainFile) {
  const TempFolder folder;
  EXPECT_THAT(ensure_writable_folder(folder.write("file", "")), FailsWith(ErrorCode::kStorage, "Not a directory"));
}

TEST(EnsureWritableFolder, NamesTheFolderTheUserAndTheCure) {
  const TempFolder folder;
  fs::permissions(folder.path(), fs::perms::owner_read | fs::perms::owner_exec | fs::perms::others_exec);
  const auto report_as_ordinary_user = [&] {
    constexpr uid_t kNobody = 65534;
    if (geteuid() == 0 && setuid(kNobody) != 0) std::_Exit(1);
    std::cerr << ensure_writable_folder(folder.path()).error_or(Error{}).message;
    std::_Exit(0);
  };
  EXPECT_EXIT(report_as_ordinary_user(), testing::ExitedWithCode(0), "vouch-test.* as user .+: .*chown");
}

TEST(MappedFile, KeepsItsBytesThroughAMoveAndAReplacement) {
  const TempFolder folder;
  const auto path = folder.write("segment", "old");
  MappedFile kept = must(MappedFile::open(folder.write("empty", "")));
  EXPECT_EQ(kept.bytes(), "");

  kept = must(MappedFile::open(path));
  must(write_file_atomically(path, "new"));

  EXPECT_EQ(kept.bytes(), "old");
  EXPECT_EQ(must(MappedFile::open(path)).bytes(), "new");
  EXPECT_THAT(MappedFile::open(folder.path() / "absent"), FailsWith(ErrorCode::kNotFound, "absent"));
}

TEST(FileLock, AdmitsOneHolderAtATime) {
  const TempFolder folder;
  std::atomic<int> holders = 0;
  std::vector<std::jthread> threads(4);
  for (auto& thread : threads) {
    thread = std::jthread([&] {
      const FileLock lock = must(FileLock::acquire(folder.path() / "lock"));
      EXPECT_EQ(++holders, 1);
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      --holders;
    });
  }
}

}  // namespace
}  // namespace vouch::system
