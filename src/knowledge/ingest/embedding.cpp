#include "knowledge/ingest/embedding.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "base/core/hash.hpp"
#include "knowledge/library/reading.hpp"

namespace vouch::ingest {
namespace {

/// About half a second of work: little is lost in a crash, and a stop is prompt.
constexpr std::int64_t kPassagesInABatch = 96;

/// Each embedder has a kind of its own, so a process with another model leaves its jobs alone.
std::string job_kind(std::string_view embedder) { return "embed-" + sha256(embedder).substr(0, 12); }
std::string job_id(std::string_view embedder, std::int64_t position) {
  return std::format("{}:{}", job_kind(embedder), position);
}

/// A vector for each of `passages` that has none.
Result<std::vector<index::PassageVector>> embed(store::Reader& database, const models::Embedder& embedder,
                                                std::span<const library::IndexedText> passages) {
  const std::string model = embedder.id();
  const auto done = VOUCH_TRY(index::embedded_passages(database, model, passages.front().id, passages.back().id));
  std::vector<index::PassageVector> vectors;
  std::vector<std::string> new_texts;
  std::map<std::string, std::size_t> new_text_by_hash;
  for (const library::IndexedText& passage : passages) {
    if (std::ranges::binary_search(done, passage.id)) continue;
    auto& one = vectors.emplace_back(passage.id, sha256(passage.text).substr(0, 32), text::language_of(passage.text));
    if (auto earlier = VOUCH_TRY(index::vector_of_text(database, model, one.text_hash))) {
      one.vector = *std::move(earlier);
    } else if (new_text_by_hash.try_emplace(one.text_hash, new_texts.size()).second) {
      new_texts.push_back(text::simplify(passage.text));
    }
  }
  if (new_texts.empty()) return vectors;
  const auto embedded = VOUCH_TRY(embedder.embed_passages(new_texts));
  for (index::PassageVector& one : vectors) {
    if (one.vector.values.empty())
      one.vector = index::Quantised::from(embedded.vectors[new_text_by_hash.at(one.text_hash)]);
  }
  return vectors;
}

}  // namespace

Result<void> plan_embedding(store::Transaction& transaction, std::string_view embedder, std::int64_t position) {
  const std::int64_t planned = VOUCH_TRY(library::advance_counter(transaction, job_kind(embedder), 0));
  if (planned >= position) return {};
  for (const auto& change :
       VOUCH_TRY(library::log_entries(transaction, library::kDocumentLog, planned + 1, position))) {
    if (change.passages == 0) continue;
    VOUCH_TRY(jobs::enqueue(transaction, {.id = job_id(embedder, change.position),
                                          .kind = job_kind(embedder),
                                          .payload = std::to_string(change.position)}));
  }
  VOUCH_TRY(library::advance_counter(transaction, job_kind(embedder), position - planned));
  return {};
}

Result<void> Embedding::plan() const {
  store::Database& database = parts_.queue.database();
  const std::string embedder = parts_.embedder.id();
  const auto head = VOUCH_TRY(library::log_head(database, library::kDocumentLog));
  if (VOUCH_TRY(library::read_counter(database, job_kind(embedder))) >= head.position) return {};
  return database.write(
      [&](store::Transaction& transaction) { return plan_embedding(transaction, embedder, head.position); });
}

jobs::Duty Embedding::duty() const {
  return {
      .kind = job_kind(parts_.embedder.id()),
      .handler = [self = *this](jobs::Lease& lease, const std::stop_token& stop) { return self.run(lease, stop, {}); }};
}

Result<void> Embedding::finish(const std::set<std::int64_t>& changes,
                               const std::function<void(std::size_t)>& on_embedded, const std::stop_token& stop) const {
  VOUCH_TRY(plan());
  const auto handler = [&](jobs::Lease& lease, const std::stop_token& ended) { return run(lease, ended, on_embedded); };
  for (const std::int64_t position : changes) {
    VOUCH_TRY(parts_.queue.run_or_wait(job_id(parts_.embedder.id(), position), handler, stop));
  }
  return {};
}

Result<void> Embedding::run(jobs::Lease& lease, const std::stop_token& stop,
                            const std::function<void(std::size_t)>& on_embedded) const {
  store::Database& database = parts_.queue.database();
  const std::int64_t position = std::stoll(lease.job().payload);
  for (library::PassageId after = 0; !stop.stop_requested();) {
    const auto batch = VOUCH_TRY(library::published_passages(database, position, after, kPassagesInABatch));
    if (batch.empty()) return parts_.index.compact();
    const auto vectors = VOUCH_TRY(embed(database, parts_.embedder, batch));
    if (!vectors.empty()) {
      VOUCH_TRY(lease.write([&](store::Transaction& transaction) {
        return index::store_vectors(transaction, parts_.embedder.id(), vectors);
      }));
    }
    if (on_embedded) on_embedded(batch.size());
    after = batch.back().id;
  }
  return {};
}

}  // namespace vouch::ingest
