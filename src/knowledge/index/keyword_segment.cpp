#include "knowledge/index/keyword_segment.hpp"

#include <xxhash.h>

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "base/text/script.hpp"
#include "base/text/terms.hpp"
#include "knowledge/index/packing.hpp"
#include "knowledge/index/titles.hpp"
#include "knowledge/library/reading.hpp"

namespace vouch::index {
namespace {

constexpr std::int64_t kPassagesAtOnce = 4096;
constexpr std::uint32_t kHighestCount = 255;

std::uint64_t hash_of(std::string_view term) { return XXH3_64bits(term.data(), term.size()); }

class Builder {
 public:
  void add(const library::IndexedText& passage) {
    passages_.push_back(passage.id);
    lengths_.push_back(0);
    text::for_each_term(text::fold(passage.text), [this](const text::Term& term) {
      count(term.text);
      ++lengths_.back();
    });
    if (const std::string title = title_term(passage.title); !title.empty()) count(title);
  }

  std::string payload() const {
    auto hashes = postings_ | std::views::keys | std::ranges::to<std::vector>();
    std::ranges::sort(hashes);
    std::vector<std::uint32_t> starts{0};
    std::vector<Posting> all;
    for (const std::uint64_t hash : hashes) {
      all.append_range(postings_.at(hash));
      starts.push_back(static_cast<std::uint32_t>(all.size()));
    }
    std::string payload;
    pack(payload, passages_);
    pack(payload, lengths_);
    pack(payload, hashes);
    pack(payload, starts);
    pack(payload, all);
    return payload;
  }

 private:
  void count(std::string_view term) {
    const auto row = static_cast<std::uint32_t>(passages_.size() - 1);
    auto& postings = postings_[hash_of(term)];
    if (postings.empty() || postings.back().row != row) postings.push_back({.row = row, .count = 0});
    if (postings.back().count < kHighestCount) ++postings.back().count;
  }

  std::vector<library::PassageId> passages_;
  std::vector<std::uint32_t> lengths_;
  std::unordered_map<std::uint64_t, std::vector<Posting>> postings_;
};

}  // namespace

KeywordSegment::KeywordSegment(std::string_view payload)
    : passages(unpack<library::PassageId>(payload)),
      lengths(unpack<std::uint32_t>(payload)),
      term_hashes_(unpack<std::uint64_t>(payload)),
      starts_(unpack<std::uint32_t>(payload)),
      postings_(unpack<Posting>(payload)) {}

Result<std::string> KeywordSegment::build(store::Reader& reader, LogRange range) {
  Builder builder;
  for (std::int64_t position = range.after + 1; position <= range.through; ++position) {
    for (library::PassageId after = 0;;) {
      const auto page = VOUCH_TRY(library::published_passages(reader, position, after, kPassagesAtOnce));
      for (const auto& passage : page) builder.add(passage);
      if (std::ssize(page) < kPassagesAtOnce) break;
      after = page.back().id;
    }
  }
  return builder.payload();
}

std::span<const Posting> KeywordSegment::postings(std::string_view term) const {
  const std::uint64_t hash = hash_of(term);
  const auto found = std::ranges::lower_bound(term_hashes_, hash);
  if (found == term_hashes_.end() || *found != hash) return {};
  const auto index = found - term_hashes_.begin();
  return postings_.subspan(starts_[index], starts_[index + 1] - starts_[index]);
}

}  // namespace vouch::index
