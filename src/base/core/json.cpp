#include "base/core/json.hpp"

#include <format>
#include <nlohmann/json.hpp>
#include <vector>

namespace vouch {
namespace {

constexpr std::size_t kMaxDepth = 64;
constexpr std::size_t kMaxKeys = 1000;  // An ordered object finds a key by walking them all.

/// Reads without building, so that the limits are checked before any memory is spent.
struct Checker {
  std::vector<std::size_t> keys_by_depth;
  Error error;

  bool enter() {
    keys_by_depth.push_back(0);
    if (keys_by_depth.size() <= kMaxDepth) return true;
    error = {ErrorCode::kTooLarge, std::format("the JSON is nested more than {} deep", kMaxDepth)};
    return false;
  }
  bool leave() {
    keys_by_depth.pop_back();
    return true;
  }
  bool key(std::string& /*name*/) {
    if (++keys_by_depth.back() <= kMaxKeys) return true;
    error = {ErrorCode::kTooLarge, std::format("a JSON object has more than {} keys", kMaxKeys)};
    return false;
  }
  bool parse_error(std::size_t byte, const std::string& /*token*/, const Json::exception& cause) {
    // The library's text is "[id] parse error at …: what; last read: 'input'". The input is not repeated.
    std::string_view what = cause.what();
    const auto detail = what.find(" - ");
    what.remove_prefix(detail != std::string_view::npos ? detail + 3 : what.find("] ") + 2);
    what = what.substr(0, std::min(what.find("; last read"), what.find(" parsing '")));
    error = {ErrorCode::kInvalid, std::format("not valid JSON at byte {}: {}", byte, what)};
    return false;
  }
  bool start_object(std::size_t /*size*/) { return enter(); }
  bool start_array(std::size_t /*size*/) { return enter(); }
  bool end_object() { return leave(); }
  bool end_array() { return leave(); }
  static bool null() { return true; }
  static bool boolean(bool /*value*/) { return true; }
  static bool number_integer(std::int64_t /*value*/) { return true; }
  static bool number_unsigned(std::uint64_t /*value*/) { return true; }
  static bool number_float(double /*value*/, const std::string& /*text*/) { return true; }
  static bool string(std::string& /*value*/) { return true; }
  static bool binary(Json::binary_t& /*value*/) { return true; }
};

}  // namespace

Result<Json> parse_json(std::string_view text) {
  Checker checker{};
  if (!Json::sax_parse(text, &checker)) return std::unexpected(checker.error);
  return Json::parse(text);
}

std::string dump_json(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace vouch
