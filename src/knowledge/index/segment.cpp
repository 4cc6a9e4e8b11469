#include "knowledge/index/segment.hpp"

#include <xxhash.h>

#include <array>

#include "base/system/files.hpp"
#include "base/system/mapped_file.hpp"
#include "knowledge/index/packing.hpp"

namespace vouch::index {
namespace {

/// Seeds the checksum, so a file of another format reads as damaged and is rebuilt.
constexpr XXH64_hash_t kFormatVersion = 1;

XXH64_hash_t checksum(std::string_view bytes) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), kFormatVersion);
}

}  // namespace

std::span<const library::PassageId> Segment::passage_ids() const {
  std::string_view rest = payload;
  return unpack<library::PassageId>(rest);
}

Result<void> save_segment(const Segment& segment, const std::filesystem::path& path) {
  std::string bytes;
  pack(bytes, std::array{segment.range.after, segment.range.through, segment.passages});
  pack(bytes, segment.stamp);
  bytes += segment.payload;
  const XXH64_hash_t sum = checksum(bytes);
  bytes.append(reinterpret_cast<const char*>(&sum), sizeof sum);
  VOUCH_TRY(system::ensure_writable_folder(path.parent_path()));
  return system::write_file_atomically(path, bytes);
}

Result<Segment> open_segment(const std::filesystem::path& path) {
  const auto file = std::make_shared<system::MappedFile>(VOUCH_TRY(system::MappedFile::open(path)));
  std::string_view bytes = file->bytes();
  XXH64_hash_t sum = 0;
  if (bytes.size() <= sizeof sum) return fail(ErrorCode::kInvalid, "it is cut short");
  bytes.remove_suffix(sizeof sum);
  std::memcpy(&sum, bytes.end(), sizeof sum);
  if (sum != checksum(bytes)) return fail(ErrorCode::kInvalid, "its checksum is wrong");
  const auto header = unpack<std::int64_t>(bytes);
  const auto stamp = unpack<char>(bytes);
  return Segment{.range = {header[0], header[1]},
                 .stamp = {stamp.begin(), stamp.end()},
                 .passages = header[2],
                 .payload = bytes,
                 .owner = file,
                 .saved = true};
}

}  // namespace vouch::index
