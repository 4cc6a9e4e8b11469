#pragma once

#include <any>
#include <concepts>
#include <utility>

#include "base/core/json.hpp"

namespace vouch::graph {

/// What a graph runs on. Beside the struct, in its namespace, stand `reduce`, which is pure, and `to_json` and
/// `from_json` for both it and its Update. `from_json` may throw.
///
/// Raise `kVersion` when saved JSON would no longer read, and add `static void upgrade_state(Json&, int from)` or
/// `static void upgrade_update(Json&, int from)`. Each is called once for every version passed, to go up by one.
template <typename S>
concept State = std::semiregular<S> && std::semiregular<typename S::Update> &&
                requires(S state, typename S::Update update, Json& json) {
                  { S::kVersion } -> std::convertible_to<int>;
                  reduce(state, std::move(update));
                  to_json(json, std::as_const(state));
                  to_json(json, std::as_const(update));
                  from_json(std::as_const(json), state);
                  from_json(std::as_const(json), update);
                };

namespace detail {

/// How the engine, which is compiled once, saves and loads a type that it does not know.
struct Codec {
  void (*write)(Json& json, const std::any& value);
  std::any (*read)(const Json& json);
  void (*upgrade)(Json& json, int from);
};

struct StateType {
  int version;
  Codec state;
  Codec update;
  void (*reduce)(std::any& state, std::any&& update);
};

template <typename T>
Codec codec_of(void (*upgrade)(Json&, int)) {
  return {.write = [](Json& json, const std::any& value) { to_json(json, std::any_cast<const T&>(value)); },
          .read =
              [](const Json& json) {
                T value{};
                from_json(json, value);
                return std::any(std::move(value));
              },
          .upgrade = upgrade};
}

template <State S>
StateType state_type_of() {
  return {.version = S::kVersion,
          .state = codec_of<S>([]([[maybe_unused]] Json& json, [[maybe_unused]] int from) {
            if constexpr (requires { &S::upgrade_state; }) S::upgrade_state(json, from);
          }),
          .update = codec_of<typename S::Update>([]([[maybe_unused]] Json& json, [[maybe_unused]] int from) {
            if constexpr (requires { &S::upgrade_update; }) S::upgrade_update(json, from);
          }),
          .reduce = [](std::any& state, std::any&& update) {
            reduce(std::any_cast<S&>(state), std::any_cast<typename S::Update>(std::move(update)));
          }};
}

}  // namespace detail
}  // namespace vouch::graph
