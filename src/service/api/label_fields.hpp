#pragma once

#include <vector>

#include "knowledge/library/labels.hpp"
#include "service/api/input.hpp"

namespace vouch::api {

/// `before`, the fields that label documents, and `after`.
std::vector<Field> with_label_fields(std::vector<Field> before, const std::vector<Field>& after = {});

Result<library::Labels> labels_from(const Input& input);

}  // namespace vouch::api
