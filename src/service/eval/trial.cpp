#include "service/eval/trial.hpp"

#include <atomic>
#include <chrono>
#include <future>

namespace vouch::eval {

Result<std::vector<Outcome>> run_trial(std::span<const Case> cases, std::size_t clients, const Ask& ask) {
  std::vector<Outcome> outcomes(cases.size());
  std::atomic<std::size_t> next = 0;
  const auto client = [&]() -> Result<void> {
    for (std::size_t mine = next++; mine < cases.size(); mine = next++) {
      const auto start = std::chrono::steady_clock::now();
      auto answer = ask(cases[mine]);
      const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
      if (!answer) {
        next = cases.size();
        return fail_in("asking \"" + cases[mine].question + "\"", answer.error());
      }
      outcomes[mine] = {.answer = *std::move(answer), .milliseconds = took.count()};
    }
    return {};
  };
  std::vector<std::future<Result<void>>> running(clients);
  for (auto& each : running) each = std::async(std::launch::async, client);
  for (auto& each : running) VOUCH_TRY(each.get());
  return outcomes;
}

}  // namespace vouch::eval
