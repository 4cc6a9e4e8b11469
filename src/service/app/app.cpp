#include "service/app/app.hpp"

#include <ctime>
#include <future>

#include "base/store/open.hpp"
#include "base/system/files.hpp"
#include "knowledge/access/keys.hpp"
#include "service/api/idempotency.hpp"

namespace vouch::app {

App::Knowledge::Knowledge(jobs::Queue& queue, models::Encoders loaded, const Settings& settings)
    : encoders(std::move(loaded)),
      index(queue.database(), settings.data / "index", encoders.embedder->id()),
      searcher({.database = queue.database(),
                .index = index,
                .embedder = *encoders.embedder,
                .reranker = *encoders.reranker}),
      ingester({.database = queue.database(),
                .index = index,
                .token_counter = *encoders.token_counter,
                .embedder = encoders.embedder->id(),
                .passages = settings.passages}),
      embedding({.queue = queue, .index = index, .embedder = *encoders.embedder}) {}

Result<store::Database*> App::database() {
  return database_.get([&]() -> Result<std::unique_ptr<store::Database>> {
    VOUCH_TRY(system::ensure_writable_folder(settings_.data));
    auto opened = VOUCH_TRY(settings_.database_url.empty() ? store::open_sqlite(settings_.data / "vouch.db")
                                                           : store::open_postgres(settings_.database_url));
    std::vector<store::Schema> schemas = agent::schemas();
    schemas.push_back(access::key_schema());
    schemas.push_back(api::idempotency_schema());
    VOUCH_TRY(store::migrate(*opened, schemas));
    return opened;
  });
}

Result<jobs::Queue*> App::queue() {
  return queue_.get([&]() -> Result<std::unique_ptr<jobs::Queue>> {
    return std::make_unique<jobs::Queue>(*VOUCH_TRY(database()), jobs::QueueOptions{.lease = settings_.lease});
  });
}

Result<App::Knowledge*> App::knowledge() {
  return knowledge_.get([&]() -> Result<std::unique_ptr<Knowledge>> {
    auto encoders =
        std::async(std::launch::async, [&] { return models::load_encoders(settings_.encoders, scheduler_); });
    jobs::Queue& jobs = *VOUCH_TRY(queue());
    return std::make_unique<Knowledge>(jobs, VOUCH_TRY(encoders.get()), settings_);
  });
}

Result<const agent::Assistant*> App::assistant() {
  return assistant_.get([&]() -> Result<std::unique_ptr<const agent::Assistant>> {
    jobs::Queue& jobs = *VOUCH_TRY(queue());
    auto& policy = *VOUCH_TRY(policy_.get([&] { return policy::PolicyFolder::open(settings_.policy_folder); }));
    return std::make_unique<const agent::Assistant>(agent::Assistant::Parts{
        .queue = jobs,
        .clock = clock_,
        .policy = policy,
        .searcher = [this] { return searcher(); },
        .settings = {.stretch = settings_.request_deadline, .reply_within = settings_.ticket_deadline}});
  });
}

Result<const search::Searcher*> App::searcher() { return &VOUCH_TRY(knowledge())->searcher; }
Result<const ingest::Ingester*> App::ingester() { return &VOUCH_TRY(knowledge())->ingester; }
Result<const ingest::Embedding*> App::embedding() { return &VOUCH_TRY(knowledge())->embedding; }

Date App::today() const {
  const Timestamp now = clock_.now();
  if (settings_.timezone != nullptr)
    return std::chrono::floor<std::chrono::days>(now + settings_.timezone->get_info(now).offset);
  // Unlike std::chrono::current_zone, this follows TZ and reads no table of zones.
  const std::time_t seconds = std::chrono::system_clock::to_time_t(now);
  std::tm local{};
  localtime_r(&seconds, &local);
  return std::chrono::floor<std::chrono::days>(now + std::chrono::seconds(local.tm_gmtoff));
}

Result<void> App::prepare_for_questions() {
  auto assistant_made = std::async(std::launch::async, [&] { return assistant(); });
  VOUCH_TRY(VOUCH_TRY(knowledge())->index.catch_up());
  VOUCH_TRY(assistant_made.get());
  return {};
}

Result<std::unique_ptr<jobs::Worker>> App::start_worker() {
  const ingest::Embedding& vectors = *VOUCH_TRY(embedding());
  VOUCH_TRY(vectors.plan());
  const agent::Assistant& runs = *VOUCH_TRY(assistant());
  return std::make_unique<jobs::Worker>(*VOUCH_TRY(queue()), std::vector{runs.recovery(), vectors.duty()});
}

}  // namespace vouch::app
