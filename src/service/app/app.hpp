#pragma once

#include "base/jobs/worker.hpp"
#include "service/api/parts.hpp"
#include "service/app/lazy.hpp"
#include "service/app/settings.hpp"

namespace vouch::app {

/// The parts that the settings describe, wired together. Making it touches nothing.
class App final : public api::Parts {
 public:
  explicit App(Settings settings, const Clock& clock = system_clock())
      : settings_(std::move(settings)), clock_(clock) {}

  const Settings& settings() const { return settings_; }

  Result<store::Database*> database() override;
  Result<const agent::Assistant*> assistant() override;
  Result<const search::Searcher*> searcher() override;
  Result<const ingest::Ingester*> ingester() override;
  Result<const ingest::Embedding*> embedding() override;
  Date today() const override;

  /// Makes all that a question needs, so that a missing model is an error here and not a `degraded` answer later.
  Result<void> prepare_for_questions();

  /// Starts a server's background work: finishing runs that were cut short, and embedding. It must end before this App.
  Result<std::unique_ptr<jobs::Worker>> start_worker();

 private:
  /// What needs both the database and the models.
  struct Knowledge {
    Knowledge(jobs::Queue& queue, models::Encoders loaded, const Settings& settings);

    models::Encoders encoders;
    index::Index index;
    search::Searcher searcher;
    ingest::Ingester ingester;
    ingest::Embedding embedding;
  };

  Result<jobs::Queue*> queue();
  Result<Knowledge*> knowledge();

  const Settings settings_;
  const Clock& clock_;
  system::Scheduler scheduler_;
  Lazy<store::Database> database_;
  Lazy<jobs::Queue> queue_;
  Lazy<Knowledge> knowledge_;
  Lazy<policy::PolicyFolder> policy_;
  Lazy<const agent::Assistant> assistant_;
};

}  // namespace vouch::app
