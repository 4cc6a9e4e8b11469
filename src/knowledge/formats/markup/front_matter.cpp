#include "knowledge/formats/markup/front_matter.hpp"

#include <re2/re2.h>
#include <yaml-cpp/yaml.h>

#include <format>

#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

constexpr std::size_t kMaxBytes = 64 * 1024;
constexpr int kMaxValues = 10'000;
constexpr std::size_t kMaxKeyBytes = 200;
constexpr int kMaxDepth = 8;

/// False if there are too many values: an alias can repeat a list any number of times, or contain itself.
bool collect(const YAML::Node& node, const std::string& key, int depth, int& values_left, Properties& properties) {
  if (--values_left < 0 || depth > kMaxDepth || key.size() > kMaxKeyBytes) return false;
  if (node.IsScalar()) values_left -= static_cast<int>(node.Scalar().size() / 100);
  if (!key.empty() && !node.IsMap()) {
    auto& values = properties[key];
    if (node.IsScalar()) values.push_back(clean_line(node.Scalar()));
  }
  for (const auto& entry : node) {
    const bool collected =
        node.IsMap() ? collect(entry.second, (key.empty() ? "" : key + ".") + clean_line(entry.first.Scalar()),
                               depth + 1, values_left, properties)
                     : collect(entry, key, depth + 1, values_left, properties);
    if (!collected) return false;
  }
  return true;
}

std::unexpected<Error> too_large() {
  return fail(ErrorCode::kTooLarge, "the front matter is over the limit of 64 KB, 10,000 values or 8 levels");
}

}  // namespace

Result<Properties> take_front_matter(std::string_view& text) {
  static const RE2 kStart(R"(\s*---[ \t]*\n)");
  static const RE2 kKey(R"((?:[ \t]*(?:#.*)?\n)*[ \t]*["']?[\pL_][\pL\pN_. -]*["']?[ \t]*[:：])");
  std::string_view rest = text;
  if (!RE2::Consume(&rest, kStart)) return Properties{};
  const std::string_view body = rest;
  if (std::string_view probe = body; !RE2::Consume(&probe, kKey)) return Properties{};  // A rule, and then prose.

  std::size_t size = 0;
  for (std::string_view line; line != "---" && line != "...";) {
    if (rest.empty()) return fail(ErrorCode::kInvalid, R"(the front matter never ends; close it with a "---" line)");
    size = body.size() - rest.size();
    line = take_line(rest);
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
  }
  if (size > kMaxBytes) return too_large();

  Properties properties;
  try {
    const YAML::Node root = YAML::Load(std::string(body.substr(0, size)));
    if (!root.IsMap()) {
      return fail(ErrorCode::kInvalid, R"(the front matter is not "key: value" lines; put ": " after each key)");
    }
    if (int values_left = kMaxValues; !collect(root, "", 0, values_left, properties)) return too_large();
  } catch (const YAML::Exception& error) {
    return fail(ErrorCode::kInvalid, std::format("line {}: the front matter is not valid YAML ({}); quote the value",
                                                 error.mark.line + 2, clean_line(error.msg)));
  }
  text = rest;
  return properties;
}

}  // namespace vouch::formats
