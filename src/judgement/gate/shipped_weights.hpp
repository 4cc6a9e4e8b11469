// Written by bench/fit_gate.py.
#pragma once

#include <array>

#include "judgement/gate/confidence.hpp"

namespace vouch::gate {

inline constexpr auto kOnSubjectWeights = std::to_array<Weight>({
    {"passage_logit", 0.61},
    {"passage_logit_by_length", -0.46},
    {"sentence_beats_passage", 0.66},
    {"passage_likeness", 1.67},
    {"likeness_lead_over_field", 3.90},
    {"lead_over_rival", 0.76},
    {"keyword_lead_over_rival", 0.65},
    {"keyword_lead_over_field", 3.35},
    {"words_found", 0.46},
    {"title_named", 1.78},
    {"row_named", 2.00},
    {"second_hop", 1.53},
    {"question_length", -0.18},
    {"chinese", -0.91},
    {"other_language", 0.38},
    {"other_language_logit", 1.13},
});
inline constexpr Factor kOnSubject{.bias = -1.46, .weights = kOnSubjectWeights};

inline constexpr auto kAnswersWeights = std::to_array<Weight>({
    {"sentence_logit", 0.45},
    {"quotation_likeness", 1.40},
    {"point_likeness", 0.72},
    {"point_quoted", 0.57},
    {"only_introduces", -1.09},
    {"names_missing", -0.67},
    {"negation_missing", -0.78},
    {"opposite_found", -1.56},
    {"variant_missing", -2.31},
    {"row_named", 1.00},
    {"row_missing", -3.00},
    {"code_missing", -3.28},
    {"focus_missing", -2.61},
    {"figure_missing", -2.96},
    {"question_length", 0.38},
    {"yes_or_no", 1.06},
    {"other_language", -0.68},
});
inline constexpr Factor kAnswers{.bias = 1.79, .weights = kAnswersWeights};

}  // namespace vouch::gate
