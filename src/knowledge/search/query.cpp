#include "knowledge/search/query.hpp"

#include <format>

#include "knowledge/library/reading.hpp"

namespace vouch::search {

Result<void> check_question(std::string_view what, std::string_view question) {
  VOUCH_TRY(text::check_text(what, question, kMaxQuestionCharacters));
  if (text::trim(question).empty()) return fail(ErrorCode::kInvalid, std::format("{} is empty", what));
  return {};
}

Result<std::vector<Found>> with_passages(store::Reader& database, std::span<const library::Evidence> evidence,
                                         const access::Rights& rights) {
  std::vector<Found> found;
  for (const library::Evidence& one : evidence) {
    auto passage = VOUCH_TRY(library::read_passage(database, one.passage, rights));
    if (passage) found.push_back({one, *std::move(passage)});
  }
  return found;
}

}  // namespace vouch::search
