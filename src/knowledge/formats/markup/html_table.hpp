#pragma once

#include <optional>
#include <string>

#include "knowledge/formats/markup/node.hpp"
#include "knowledge/formats/structure/table.hpp"

namespace vouch::formats {

/// The grid of a <table>, or nothing if the table only lays out the page.
std::optional<Table> html_table(Node table);

/// All that is read in an element, as one clean line.
std::string html_line(Node element);

}  // namespace vouch::formats
