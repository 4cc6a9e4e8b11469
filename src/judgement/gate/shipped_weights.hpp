// Written by bench/fit_gate.py.
#pragma once

#include <array>

#include "judgement/gate/confidence.hpp"

namespace vouch::gate {

inline constexpr auto kOnSubjectWeights = std::to_array<Weight>({
    {"passage_logit", 0.50},
    {"passage_logit_by_length", -0.42},
    {"passage_likeness", 1.65},
    {"lead_over_rival", 0.84},
    {"keyword_lead_over_rival", 0.68},
    {"keyword_lead_over_field", 3.26},
    {"words_found", 0.54},
    {"title_named", 1.76},
    {"second_hop", 1.47},
    {"question_length", -0.24},
    {"chinese", -0.90},
    {"other_language", 0.90},
    {"other_language_logit", 1.09},
});
inline constexpr Factor kOnSubject{.bias = -1.29, .weights = kOnSubjectWeights};

inline constexpr auto kAnswersWeights = std::to_array<Weight>({
    {"sentence_logit", 0.51},
    {"quotation_likeness", 1.26},
    {"point_likeness", 0.72},
    {"point_quoted", 0.67},
    {"only_introduces", -0.99},
    {"names_missing", -0.67},
    {"negation_missing", -0.71},
    {"opposite_found", -0.90},
    {"variant_missing", -2.46},
    {"code_missing", -3.27},
    {"focus_missing", -2.55},
    {"figure_missing", -2.96},
    {"question_length", 0.38},
    {"yes_or_no", 1.09},
    {"other_language", -0.64},
});
inline constexpr Factor kAnswers{.bias = 1.73, .weights = kAnswersWeights};

}  // namespace vouch::gate
