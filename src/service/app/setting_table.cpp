#include "service/app/setting_table.hpp"

#include <strings.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <format>

#include "base/system/environment.hpp"
#include "knowledge/access/keys.hpp"

namespace vouch::app {
namespace {

using namespace std::chrono_literals;

std::unexpected<Error> is_not(const Written& value, std::string_view expected) {
  return fail(ErrorCode::kInvalid, std::format("\"{}\" is not {}", text::first_characters(value.text, 60), expected));
}

Result<void> set(std::string& target, const Written& value) {
  target = value.text;
  return {};
}

Result<void> set(std::filesystem::path& target, const Written& value) {
  const auto home = system::environment_variable("HOME");
  target = home && value.text.starts_with("~/") ? std::filesystem::path(*home + value.text.substr(1))
                                                : value.base / value.text;
  return {};
}

Result<void> set(std::size_t& target, const Written& value, std::size_t least, std::size_t most) {
  const std::string_view digits = value.text;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), target);
  if (error == std::errc() && end == digits.end() && target >= least && target <= most) return {};
  return is_not(value, std::format("a whole number from {} to {}", least, most));
}

Result<void> set(Milliseconds& target, const Written& value, Milliseconds least = 1ms) {
  constexpr std::array<std::pair<std::string_view, Milliseconds>, 5> kUnits{
      {{"ms", 1ms}, {"s", 1s}, {"m", 1min}, {"h", 1h}, {"d", 24h}}};
  const std::string_view words = value.text;
  double count = 0;
  const char* const end = std::from_chars(words.begin(), words.end(), count, std::chars_format::fixed).ptr;
  const auto* unit = std::ranges::find(kUnits, text::trim(std::string_view(end, words.end())),
                                       [](auto& named) { return named.first; });
  if (unit == kUnits.end()) return is_not(value, "a time with its unit, such as 500ms, 30s, 10m, 2h or 1d");
  const auto time = count * unit->second;
  const bool in_range = time >= least && time < std::chrono::days(366);
  if (!in_range) return is_not(value, std::format("a time from {} to a year", least));
  target = std::chrono::round<Milliseconds>(time);
  return {};
}

Result<void> set(const std::chrono::time_zone*& target, const Written& value) {
  try {
    target = std::chrono::locate_zone(value.text);
    return {};
  } catch (const std::runtime_error&) {
    return is_not(value, "the name of a time zone, such as Asia/Shanghai or UTC");
  }
}

Result<void> set(log::Level& target, const Written& value) {
  constexpr std::array kNames{"debug", "info", "warning", "error"};
  const auto* name =
      std::ranges::find_if(kNames, [&](const char* known) { return strcasecmp(known, value.text.c_str()) == 0; });
  if (name == kNames.end()) return is_not(value, "debug, info, warning or error");
  target = static_cast<log::Level>(name - kNames.begin());
  return {};
}

Result<void> set_key(std::string& target, const Written& value) {
  VOUCH_TRY(access::check_chosen_key(value.text));
  return set(target, value);
}

constexpr auto kTable = std::to_array<Setting>({
    {"data", [](auto& value, auto& to) { return set(to.data, value); }},
    {"database_url", [](auto& value, auto& to) { return set(to.database_url, value); }},
    {"admin_key", [](auto& value, auto& to) { return set_key(to.admin_key, value); }},
    {"host", [](auto& value, auto& to) { return set(to.host, value); }},
    {"port", [](auto& value, auto& to) { return set(to.port, value, 0, 65535); }},
    {"timezone", [](auto& value, auto& to) { return set(to.timezone, value); }},
    {"request_deadline", [](auto& value, auto& to) { return set(to.request_deadline, value); }},
    {"concurrency", [](auto& value, auto& to) { return set(to.concurrency, value, 1, 1024); }},
    {"queue", [](auto& value, auto& to) { return set(to.queue, value, 0, 2048); }},
    {"stream_limit", [](auto& value, auto& to) { return set(to.stream_limit, value); }},
    {"upload_megabytes", [](auto& value, auto& to) { return set(to.upload_megabytes, value, 1, 1024); }},
    {"passage_tokens", [](auto& value, auto& to) { return set(to.passages.tokens, value, 16, 480); }},
    {"passage_overlap", [](auto& value, auto& to) { return set(to.passages.overlap, value, 0, 240); }},
    {"lease", [](auto& value, auto& to) { return set(to.lease, value, 100ms); }},
    {"ticket_deadline", [](auto& value, auto& to) { return set(to.ticket_deadline, value); }},
    {"embedder_folder", [](auto& value, auto& to) { return set(to.encoders.embedder_folder, value); }},
    {"reranker_folder", [](auto& value, auto& to) { return set(to.encoders.reranker_folder, value); }},
    {"log_level", [](auto& value, auto& to) { return set(to.log_level, value); }},
});

}  // namespace

std::span<const Setting> setting_table() { return kTable; }

}  // namespace vouch::app
