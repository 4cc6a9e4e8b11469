// The saved form of a run. A field that is missing reads as its default, so fields may be added without a new version.
// Enumerations are saved as numbers, so their values may only be added to.
#include <nlohmann/json.hpp>

#include "answering/agent/state.hpp"

template <>
struct nlohmann::adl_serializer<vouch::Date> {
  static void to_json(vouch::Json& json, vouch::Date date) { json = date.time_since_epoch().count(); }
  static void from_json(const vouch::Json& json, vouch::Date& date) {
    date = vouch::Date(std::chrono::days(json.get<int>()));
  }
};

namespace vouch {
namespace {

template <typename T>
void put(Json& json, const char* name, const T& value) {
  json[name] = value;
}

template <typename T>
void put(Json& json, const char* name, const std::optional<T>& value) {
  if (value) json[name] = *value;
}

template <typename T>
void get(const Json& json, const char* name, T& value) {
  if (json.contains(name)) json[name].get_to(value);
}

template <typename T>
void get(const Json& json, const char* name, std::optional<T>& value) {
  if (json.contains(name)) json[name].get_to(value.emplace());
}

}  // namespace

#define VOUCH_PUT(field) put(json, #field, value.field);
#define VOUCH_GET(field) get(json, #field, value.field);
#define VOUCH_SAVED(Type, ...)                                                                                      \
  void to_json(Json& json, const Type& value) { NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(VOUCH_PUT, __VA_ARGS__)) } \
  void from_json(const Json& json, std::type_identity_t<Type>& value) {                                             \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(VOUCH_GET, __VA_ARGS__))                                               \
  }

namespace text {
VOUCH_SAVED(Span, start, end)
}  // namespace text

namespace access {
VOUCH_SAVED(Principal, user, role, scopes, jurisdiction)
}  // namespace access

namespace library {
VOUCH_SAVED(Evidence, passage, keywords, similarity, logit, rank, named, row_named, linked, elsewhere)
}  // namespace library

namespace policy {
VOUCH_SAVED(GateRules, answer_at, retry_at, max_rewrites)
VOUCH_SAVED(Policy, gate, glossary, fallback_message, version)
}  // namespace policy

namespace agent {
VOUCH_SAVED(Question, text, asker, run_id, conversation_id, earlier, as_of, sources, jurisdictions)
VOUCH_SAVED(Standalone, question, otherwise, focus)
VOUCH_SAVED(Understanding, intent, standalone, context)
VOUCH_SAVED(Quote, passage, span)
VOUCH_SAVED(Search, question, follow, why)
VOUCH_SAVED(Retrieval, evidence, also_read, vectors_pending)
VOUCH_SAVED(Verdict, answering, whole_table, sentence_logit, signals, confidence, calibrated_on, objection, untried)
VOUCH_SAVED(Round, search, retrieval, verdict)
VOUCH_SAVED(Draft, quotes, hash)
VOUCH_SAVED(Check, name, result)
VOUCH_SAVED(Escalation, ticket_id, reason)
VOUCH_SAVED(Reply, expert, text)
VOUCH_SAVED(State::Update, understanding, search, retrieval, verdict, encoder_tokens, outdated, failure, draft, checks,
            escalation, reply, status)
VOUCH_SAVED(State, question, policy, understanding, rounds, outdated_rounds, encoder_tokens, failure, draft, checks,
            escalation, reply, status)
}  // namespace agent

}  // namespace vouch
