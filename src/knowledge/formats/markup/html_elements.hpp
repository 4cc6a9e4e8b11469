#pragma once

#include <string_view>

#include "knowledge/formats/markup/node.hpp"

// What an HTML element is for.
namespace vouch::formats {

/// Starts a new line.
bool is_block_element(std::string_view name);

/// Whether HTML has an element of this name, which `<name>` in "Dear <name>" is not.
bool is_known_element(std::string_view name);

/// Scripts, controls, and text that is hidden or struck out.
bool is_unread(Node element);

/// Menus, banners, footers and the like. Within an article, a header or a footer is content.
bool is_furniture(Node element, bool within_article);

/// Whether all its text is set in bold.
bool is_bold(Node node);

/// 1 for h1, and zero for an element that is not a heading.
int heading_level(std::string_view name);

}  // namespace vouch::formats
