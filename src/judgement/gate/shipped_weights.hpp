// Written by bench/fit_gate.py.
#pragma once

#include <array>

#include "judgement/gate/confidence.hpp"

namespace vouch::gate {

inline constexpr auto kOnSubjectWeights = std::to_array<Weight>({
    {"passage_logit", 0.61},
    {"passage_logit_by_length", -0.45},
    {"sentence_beats_passage", 0.65},
    {"passage_likeness", 1.72},
    {"likeness_lead_over_field", 4.06},
    {"lead_over_rival", 0.76},
    {"keyword_lead_over_rival", 0.62},
    {"keyword_lead_over_field", 3.42},
    {"words_found", 0.40},
    {"title_named", 1.81},
    {"row_named", 2.00},
    {"second_hop", 1.51},
    {"question_length", -0.19},
    {"chinese", -0.91},
    {"other_language", 0.39},
    {"other_language_logit", 1.15},
});
inline constexpr Factor kOnSubject{.bias = -1.47, .weights = kOnSubjectWeights};

inline constexpr auto kAnswersWeights = std::to_array<Weight>({
    {"sentence_logit", 0.48},
    {"quotation_likeness", 1.15},
    {"point_likeness", 0.73},
    {"point_quoted", 0.71},
    {"only_introduces", -0.99},
    {"names_missing", -0.69},
    {"negation_missing", -0.71},
    {"opposite_found", -0.93},
    {"variant_missing", -2.43},
    {"row_named", 1.00},
    {"row_missing", -3.00},
    {"code_missing", -3.27},
    {"focus_missing", -2.56},
    {"figure_missing", -2.97},
    {"question_length", 0.34},
    {"yes_or_no", 1.08},
    {"other_language", -0.70},
});
inline constexpr Factor kAnswers{.bias = 1.80, .weights = kAnswersWeights};

}  // namespace vouch::gate
