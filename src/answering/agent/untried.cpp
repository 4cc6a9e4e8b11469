#include "answering/agent/untried.hpp"

#include <algorithm>

#include "answering/agent/glossary.hpp"

namespace vouch::agent {

std::optional<Search> untried_search(const State& state, const std::optional<Quote>& lead) {
  std::vector<Search> searches;
  const Standalone& asked = state.understanding.standalone;
  if (!asked.otherwise.empty())
    searches.push_back({.question = asked.otherwise, .why = "another reading of the follow-up"});
  for (std::string& wording : other_wordings(asked.question, state.policy.glossary)) {
    if (!search::check_question("", wording)) continue;
    searches.push_back({.question = std::move(wording), .why = "other words from the glossary"});
  }
  if (lead)
    searches.push_back(
        {.question = state.rounds.back().search.question, .follow = lead, .why = "the names in the best passage"});
  for (Search& search : searches) {
    if (!std::ranges::contains(state.rounds, search, &Round::search)) return std::move(search);
  }
  return {};
}

}  // namespace vouch::agent
