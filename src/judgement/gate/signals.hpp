#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "judgement/gate/wording.hpp"
#include "knowledge/library/evidence.hpp"

namespace vouch::gate {

/// How a question bears on the table row that leads.
enum class RowFit : std::uint8_t {
  kNotARow,
  kNamed,             ///< It holds the row's label.
  kLikeliest,         ///< It has more words of this row than of any other.
  kWholeTable,        ///< It fits every row, and asks for no more than they have.
  kLacksWhatIsAsked,  ///< It asks for a row or a column that is not there, or fits too many rows.
};

/// A question beside the best that was found for it.
struct Reading {
  std::string_view question;
  std::span<const Word> words;                ///< The question's.
  library::Evidence leader;                   ///< It has been reranked.
  std::span<const library::Evidence> rivals;  ///< The evidence from other sections, best first.
  RowFit row = RowFit::kNotARow;
  std::string_view headings;  ///< The leader's, with its title.
  std::string_view passage;
  std::string_view sentence;  ///< The part of the passage that answers best.
  float sentence_logit = 0;
  bool opens_document = false;  ///< It is the first sentence of a document that has more passages.
  std::string_view quotation;   ///< All that an answer would quote.
  float question_likeness = 0;  ///< The cosine of the quotation and the question.
  float point_likeness = 0;     ///< The same for the question's words `beyond_subject`.
  std::string_view second_hop;  ///< A passage that the leader or the question names, if there is one.
};

/// By name. They are stored with the run, so a gate can be fitted to them or a decision explained.
using Signals = std::map<std::string, double, std::less<>>;

Signals measure(const Reading& reading);

}  // namespace vouch::gate
