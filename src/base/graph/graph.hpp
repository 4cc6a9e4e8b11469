#pragma once

#include <memory>
#include <string>
#include <type_traits>

#include "base/graph/wiring.hpp"

namespace vouch::graph {

template <State S>
class GraphBuilder;
template <State S>
class Runner;

/// Wiring that has been checked. It never changes, and is cheap to copy.
template <State S>
class Graph {
 public:
  /// A flowchart, with a branch's arrows dotted.
  std::string mermaid() const { return detail::draw_mermaid(*wiring_); }

 private:
  friend class GraphBuilder<S>;
  friend class Runner<S>;

  explicit Graph(const detail::Wiring& wiring) : wiring_(std::make_shared<const detail::Wiring>(wiring)) {}

  std::shared_ptr<const detail::Wiring> wiring_;
};

/// Everything given to it is called by many runs at once.
template <State S>
class GraphBuilder {
 public:
  using Update = typename S::Update;
  using Node = std::function<Result<Outcome<Update>>(const S&, const Context&)>;

  /// The names of the graph and its nodes are saved with each run.
  explicit GraphBuilder(std::string_view name)
      : wiring_{.name = std::string(name), .type = detail::state_type_of<S>()} {}

  GraphBuilder& node(std::string_view name, Node work, NodeOptions options = {}) {
    auto run = [work = std::move(work)](const std::any& state, const Context& context) {
      return work(typed(state), context).transform(detail::erase<Update>);
    };
    wiring_.nodes.push_back({.name = std::string(name), .options = options, .run = std::move(run)});
    return *this;
  }

  /// A step that runs `work(state, item, context)`, a Result<Update>, in parallel for each item of the vector
  /// `split(state)`, which is pure. Each task is saved as it ends, and has the options' tries and timeout to itself.
  /// When all have ended their updates are applied in the items' order, so the next node is the join.
  template <typename Split, typename Work>
  GraphBuilder& fan_out(std::string_view name, Split split, Work work, NodeOptions options = {}) {
    auto make_tasks = [split = std::move(split), work = std::move(work)](const std::any& state) {
      std::vector<detail::Task> tasks;
      for (auto& item : split(typed(state))) {
        tasks.emplace_back([&work, &state, item = std::move(item)](const Context& context) -> Result<std::any> {
          Result<Update> update = work(typed(state), item, context);
          return std::any(VOUCH_TRY(std::move(update)));
        });
      }
      return tasks;
    };
    wiring_.nodes.push_back({.name = std::string(name), .options = options, .split = std::move(make_tasks)});
    return *this;
  }

  /// An edge from each name to the next.
  template <typename... Names>
  GraphBuilder& path(std::string_view from, std::string_view to, const Names&... rest) {
    wiring_.exits.push_back({.from = std::string(from), .targets = {std::string(to)}});
    if constexpr (sizeof...(rest) > 0) path(to, rest...);
    return *this;
  }

  /// `choose` is a pure function to a Route from the state, with the node's update applied, and optionally from the
  /// run's Deadline.
  template <typename Choose>
  GraphBuilder& branch(std::string_view from, Choose choose, std::initializer_list<std::string_view> targets) {
    auto erased = [choose = std::move(choose)](const std::any& state, [[maybe_unused]] Deadline deadline) -> Route {
      if constexpr (std::is_invocable_v<const Choose&, const S&, Deadline>) {
        return choose(typed(state), deadline);
      } else {
        return choose(typed(state));
      }
    };
    wiring_.exits.push_back(
        {.from = std::string(from), .targets = {targets.begin(), targets.end()}, .branch = std::move(erased)});
    return *this;
  }

  /// Decides what becomes of a run that cannot go on, from its last saved state. Without it such a run just fails.
  GraphBuilder& set_aside(std::function<Result<Aside<Update>>(const S&, const Fault&)> hook) {
    wiring_.set_aside = [hook = std::move(hook)](const std::any& state, const Fault& fault) -> Result<Aside<std::any>> {
      Aside<Update> aside = VOUCH_TRY(hook(typed(state), fault));
      return Aside<std::any>{.outcome = detail::erase(std::move(aside.outcome)), .pause_at = std::move(aside.pause_at)};
    };
    return *this;
  }

  /// Invalid, naming every fault in the wiring.
  Result<Graph<S>> compile() const {
    VOUCH_TRY(detail::check(wiring_));
    return Graph<S>(wiring_);
  }

 private:
  static const S& typed(const std::any& state) { return std::any_cast<const S&>(state); }

  detail::Wiring wiring_;
};

}  // namespace vouch::graph
