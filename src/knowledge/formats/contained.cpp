#include "knowledge/formats/contained.hpp"

#include <cstdio>
#include <cstring>
#include <format>
#include <utility>

#include "base/system/child_process.hpp"
#include "base/system/files.hpp"
#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

constexpr std::size_t kMemoryLimit = 8 * 1024 * kMegabyte;

/// Markdown below this size cannot take long, and a folder of small notes should not cost a process each.
constexpr std::size_t kSmallMarkdown = 64 * 1024;

bool needs_containing(const std::string& extension, std::string_view bytes) {
  if (extension == ".md" || extension == ".markdown") return bytes.size() > kSmallMarkdown;
  return extension.contains("htm") || bytes.starts_with("PK\x03\x04");
}

/// The two directions of one format between processes: each number is eight bytes, and each string or list follows its
/// size.
struct Sender {
  void number(const auto& value) {
    const auto wide = static_cast<std::uint64_t>(value);
    bytes.append(reinterpret_cast<const char*>(&wide), sizeof wide);
  }
  void text(const std::string& value) {
    number(value.size());
    bytes += value;
  }
  void list(const auto& items, const auto& each) {
    number(items.size());
    for (const auto& item : items) each(item);
  }

  std::string bytes;
};

struct Receiver {
  std::string_view take(std::size_t size) {
    whole = whole && size <= bytes.size();
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(taken.size());
    return taken;
  }
  template <typename T>
  void number(T& value) {
    std::uint64_t wide = 0;
    const std::string_view taken = take(sizeof wide);
    if (whole) std::memcpy(&wide, taken.data(), sizeof wide);
    value = static_cast<T>(wide);
  }
  void text(std::string& value) {
    std::size_t size = 0;
    number(size);
    value = take(size);
  }
  void list(auto& items, const auto& each) {
    std::size_t size = 0;
    for (number(size); whole && size > 0; --size) each(items.emplace_back());
  }

  std::string_view bytes;
  bool whole = true;
};

/// No documents and one problem stand for an error.
void carry(auto& wire, Extraction& extraction) {
  wire.list(extraction.problems, [&](auto& problem) {
    wire.number(problem.code);
    wire.text(problem.message);
  });
  wire.list(extraction.documents, [&](auto& document) {
    wire.text(document.id);
    wire.text(document.title);
    wire.list(document.blocks, [&](auto& block) {
      wire.number(block.kind);
      wire.text(block.text);
      wire.number(block.level);
      wire.text(block.place);
      wire.number(block.scanned);
    });
  });
  for (Extracted& document : extraction.documents) {
    std::vector<std::pair<std::string, std::vector<std::string>>> properties(document.properties.begin(),
                                                                             document.properties.end());
    wire.list(properties, [&](auto& property) {
      wire.text(property.first);
      wire.list(property.second, [&](auto& value) { wire.text(value); });
    });
    document.properties = {properties.begin(), properties.end()};
  }
}

}  // namespace

Result<Extraction> extract_contained(const Containment& containment, const std::filesystem::path& name,
                                     std::string_view bytes) {
  const std::string extension = lower_case(name.extension().string());
  if (containment.program.empty() || !is_supported(name) || !needs_containing(extension, bytes))
    return extract(name, bytes);
  const auto finished = system::run({.program = containment.program,
                                     .arguments = {std::string(kParserArgument), extension},
                                     .input = bytes,
                                     .time_limit = containment.time_limit,
                                     .memory_limit = kMemoryLimit,
                                     .output_limit = 2 * kMaxTextBytes});
  if (!finished) {
    const auto& [code, message] = finished.error();
    const std::string cause = code == ErrorCode::kInvalid    ? "the parser crashed"
                              : code == ErrorCode::kDeadline ? "it took too long"
                                                             : message;
    return fail(code, "the file could not be parsed: " + cause);
  }
  Extraction extraction;
  Receiver wire{finished->output};
  carry(wire, extraction);
  if (finished->status != 0 || !wire.whole || (extraction.documents.empty() && extraction.problems.empty())) {
    return fail(ErrorCode::kInvalid,
                std::format("the file could not be parsed: the parser ended with status {}", finished->status));
  }
  if (extraction.documents.empty()) return std::unexpected(extraction.problems.front());
  return extraction;
}

int serve_as_parser(std::string_view extension) {
  auto result = system::read_file("/dev/stdin", kMaxFileBytes).and_then([&](const std::string& bytes) {
    return extract(std::string("file").append(extension), bytes);
  });
  Extraction extraction = result ? *std::move(result) : Extraction{.problems = {result.error()}};
  Sender wire;
  carry(wire, extraction);
  return std::fwrite(wire.bytes.data(), 1, wire.bytes.size(), stdout) == wire.bytes.size() && std::fflush(stdout) == 0
             ? 0
             : 1;
}

}  // namespace vouch::formats
