#include "judgement/policy/policy_file.hpp"

#include <yaml-cpp/yaml.h>

#include <format>

namespace vouch::policy {
namespace {

constexpr int kMostRewrites = 5;
constexpr std::size_t kMostPhrases = 100'000;  // Aliases let a small file repeat a list many times.

std::unexpected<Error> wrong(const YAML::Mark& where, std::string_view cause) {
  return fail(ErrorCode::kInvalid, std::format("line {}: {}", where.line + 1, cause));
}

template <typename Number>
Result<Number> number(const YAML::Node& key, const YAML::Node& value, Number most) {
  Number read{};
  if (YAML::convert<Number>::decode(value, read) && read >= 0 && read <= most) return read;
  return wrong(key.Mark(), std::format("gate.{} must be a {} from 0 to {}", key.Scalar(),
                                       std::is_integral_v<Number> ? "whole number" : "number", most));
}

Result<void> merge_gate(const YAML::Node& node, GateRules& gate) {
  if (!node.IsMap()) return wrong(node.Mark(), "gate must hold answer_at, retry_at or max_rewrites");
  for (const auto& entry : node) {
    const std::string& key = entry.first.Scalar();
    if (key == "answer_at") {
      gate.answer_at = VOUCH_TRY(number(entry.first, entry.second, 1.0));
    } else if (key == "retry_at") {
      gate.retry_at = VOUCH_TRY(number(entry.first, entry.second, 1.0));
    } else if (key == "max_rewrites") {
      gate.max_rewrites = VOUCH_TRY(number(entry.first, entry.second, kMostRewrites));
    } else {
      return wrong(entry.first.Mark(),
                   std::format("gate has no \"{}\"; it has answer_at, retry_at and max_rewrites", key));
    }
  }
  return {};
}

Result<void> merge_glossary(const YAML::Node& node, std::vector<std::vector<std::string>>& glossary) {
  constexpr std::string_view kShape =
      "the glossary is a list of groups of two or more phrases, such as - [PTO, annual leave]";
  if (!node.IsSequence()) return wrong(node.Mark(), kShape);
  std::size_t phrases = 0;
  for (const auto& group : node) {
    if (!group.IsSequence() || group.size() < 2) return wrong(group.Mark(), kShape);
    phrases += group.size();
    if (phrases > kMostPhrases)
      return wrong(group.Mark(), std::format("the glossary has more than {} phrases", kMostPhrases));
    glossary.emplace_back();
    for (const auto& phrase : group) {
      if (!phrase.IsScalar() || phrase.Scalar().empty() || phrase.Scalar().size() > 300)
        return wrong(group.Mark(), kShape);
      glossary.back().push_back(phrase.Scalar());
    }
  }
  return {};
}

Result<void> merge(const YAML::Node& root, Policy& policy) {
  if (root.IsNull()) return {};
  if (!root.IsMap()) return wrong(root.Mark(), "a policy is made of lines such as \"gate: {answer_at: 0.8}\"");
  for (const auto& entry : root) {
    const std::string& key = entry.first.Scalar();
    if (key != "gate" && key != "glossary" && key != "fallback_message") {
      return wrong(entry.first.Mark(),
                   std::format("a policy has no \"{}\"; it has gate, glossary and fallback_message", key));
    }
    if (entry.second.IsNull()) continue;
    if (key == "gate") {
      VOUCH_TRY(merge_gate(entry.second, policy.gate));
    } else if (key == "glossary") {
      VOUCH_TRY(merge_glossary(entry.second, policy.glossary));
    } else if (entry.second.IsScalar()) {
      policy.fallback_message = entry.second.Scalar();
    } else {
      return wrong(entry.first.Mark(), "fallback_message must be text");
    }
  }
  return {};
}

}  // namespace

Result<void> merge_file(const std::string& text, Policy& policy) {
  try {
    for (const YAML::Node& document : YAML::LoadAll(text)) VOUCH_TRY(merge(document, policy));
    return {};
  } catch (const YAML::Exception& error) {
    return wrong(error.mark, error.msg);
  }
}

}  // namespace vouch::policy
