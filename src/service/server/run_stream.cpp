#include "service/server/run_stream.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "base/jobs/queue.hpp"
#include "service/api/answer_json.hpp"
#include "service/server/problem.hpp"

namespace vouch::server {
namespace {

// The run may be in another process, so it is followed through the database.
constexpr Milliseconds kPollWhileAsking{20};
constexpr Milliseconds kPollWhileWaiting{500};
constexpr Milliseconds kKeepAlive{15'000};

/// Whether the call that drives the run is still going after `patience`.
bool still_asking(const Following& following, Milliseconds patience = {}) {
  return following.asking.valid() && following.asking.wait_for(patience) != std::future_status::ready;
}

class RunStream {
 public:
  RunStream(const Following& following, const Sink& sink)
      : following_(following), sink_(sink), after_(following.after) {}

  Result<void> follow() {
    do {
      VOUCH_TRY(send_steps());
    } while (sink_.is_open() && still_asking(following_, kPollWhileAsking));
    if (following_.asking.valid()) VOUCH_TRY(following_.asking.get());

    const Deadline end = Deadline::after(following_.limit);
    while (VOUCH_TRY(send_answer())) {
      // Until a step is saved, or it is time for a keep-alive.
      for (const Deadline quiet = Deadline::after(kKeepAlive); VOUCH_TRY(send_steps()) == 0 && !quiet.passed();) {
        const bool slept = jobs::sleep_for(std::min(kPollWhileWaiting, end.remaining()), following_.closing);
        if (!slept || end.passed() || !sink_.is_open()) return {};
      }
    }
    return {};
  }

 private:
  /// How many were new.
  Result<std::size_t> send_steps() {
    const auto events =
        VOUCH_TRY(following_.assistant.events(following_.run_id, VOUCH_TRY(following_.reader()), after_));
    for (const auto& [number, event] : events) {
      sink_.write(std::format("id: {}\nevent: step\ndata: {}\n\n", number,
                              dump_json({{"run_id", following_.run_id}, {"step", event.name}})));
      after_ = number;
    }
    return events.size();
  }

  /// Sends the answer if it is news, and otherwise a keep-alive. Gives whether more is to come.
  Result<bool> send_answer() {
    const auto answer = VOUCH_TRY(following_.assistant.read(following_.run_id, VOUCH_TRY(following_.reader())));
    VOUCH_TRY(send_steps());  // After the read, so that no step that led to this answer follows it.
    if (answer.status == agent::Status::kRunning || answer.status == told_) return sink_.write(": waiting\n\n");
    told_ = answer.status;
    return sink_.write(std::format("event: answer\ndata: {}\n\n", dump_json(api::answer_json(answer)))) &&
           answer.status == agent::Status::kEscalated;
  }

  const Following& following_;
  const Sink& sink_;
  std::int64_t after_;
  agent::Status told_ = agent::Status::kRunning;
};

/// Waits until the run exists, so that a request that starts none gets a plain error with its status.
Result<void> await_run(const Following& following) {
  const access::Principal reader = VOUCH_TRY(following.reader());
  while (still_asking(following, kPollWhileAsking / 4)) {
    if (following.assistant.events(following.run_id, reader, following.after)) return {};
  }
  if (following.asking.valid()) VOUCH_TRY(following.asking.get());
  VOUCH_TRY(following.assistant.events(following.run_id, reader, following.after));
  return {};
}

}  // namespace

Result<Response> stream_run(Following following) {
  VOUCH_TRY(await_run(following));
  return Response{
      .content_type = "text/event-stream",
      .headers = {{"X-Accel-Buffering", "no"}},  // Or nginx holds the events back.
      .stream = [following = std::move(following)](const Sink& sink) -> Result<void> {
        if (const auto followed = RunStream(following, sink).follow(); !followed) {
          sink.write(std::format("event: error\ndata: {}\n\n", problem(followed.error(), following.request_id).body));
        }
        return {};
      }};
}

}  // namespace vouch::server
