#include "knowledge/ingest/yaml_file.hpp"

#include <yaml-cpp/yaml.h>

#include <format>
#include <set>

#include "base/system/files.hpp"
#include "knowledge/formats/decode.hpp"

namespace vouch::ingest {
namespace {

constexpr std::size_t kMaxBytes = 1024 * 1024;

}  // namespace

Result<std::vector<YamlLine>> read_yaml_file(const std::filesystem::path& file) {
  const auto text = formats::decode(VOUCH_TRY(system::read_file(file, kMaxBytes)));
  if (!text) return fail_in(file.string(), text.error());
  const auto place = [&](const YAML::Mark& mark) { return std::format("{}:{}", file.string(), mark.line + 1); };
  const auto refusal = [&](const YAML::Mark& mark, const std::string& cause) {
    return fail(ErrorCode::kInvalid, place(mark) + ": " + cause);
  };

  std::vector<YAML::Node> documents;
  try {
    documents = YAML::LoadAll(*text);
  } catch (const YAML::Exception& error) {
    return refusal(error.mark, "not valid YAML: " + error.msg);
  }
  std::vector<YamlLine> lines;
  std::set<std::string> names;
  for (const YAML::Node& document : documents) {
    if (document.IsNull()) continue;
    if (!document.IsMap()) {
      return refusal(document.Mark(), "write each setting as \"name: value\", with an ASCII colon and a space");
    }
    for (const auto& pair : document) {
      const std::string& name = pair.first.Scalar();
      const YAML::Mark mark = pair.first.Mark();
      if (!names.insert(name).second) return refusal(mark, name + " is set twice");
      const YAML::Node& value = pair.second;
      YamlLine& line = lines.emplace_back(YamlLine{.name = name, .is_list = value.IsSequence(), .place = place(mark)});
      for (const YAML::Node& item : line.is_list ? value.as<std::vector<YAML::Node>>() : std::vector{value}) {
        if (item.IsMap() || item.IsSequence()) {
          return refusal(mark, name + " holds a group; each setting is one \"name: value\", not indented");
        }
        if (!item.Scalar().empty()) line.values.push_back(item.Scalar());
      }
    }
  }
  return lines;
}

}  // namespace vouch::ingest
