#include "knowledge/formats/markup/node.hpp"

#include <libxml/tree.h>

#include "knowledge/formats/structure/characters.hpp"

namespace vouch::formats {
namespace {

std::string_view view(const xmlChar* text) { return text == nullptr ? "" : reinterpret_cast<const char*>(text); }

const xmlAttr* find_attribute(const xmlNode* node, std::string_view name, bool prefixed) {
  if (node == nullptr || node->type != XML_ELEMENT_NODE) return nullptr;
  for (const xmlAttr* attribute = node->properties; attribute != nullptr; attribute = attribute->next) {
    if (view(attribute->name) == name && (!prefixed || attribute->ns != nullptr)) return attribute;
  }
  return nullptr;
}

std::string_view value_of(const xmlAttr* attribute) {
  return attribute == nullptr ? "" : Node(attribute->children).characters();
}

void append_text(Node node, std::string& text) {
  text += node.characters();
  for (const Node child : node) append_text(child, text);
}

}  // namespace

std::string_view Node::name() const {
  return node_ != nullptr && node_->type == XML_ELEMENT_NODE ? view(node_->name) : "";
}

std::string_view Node::characters() const {
  const bool is_text = node_ != nullptr && (node_->type == XML_TEXT_NODE || node_->type == XML_CDATA_SECTION_NODE);
  return is_text ? view(node_->content) : "";
}

std::string Node::text() const {
  std::string text;
  append_text(*this, text);
  return text;
}

bool Node::has_attribute(std::string_view name) const { return find_attribute(node_, name, false) != nullptr; }

std::string_view Node::attribute(std::string_view name) const { return value_of(find_attribute(node_, name, false)); }

std::string_view Node::prefixed_attribute(std::string_view name) const {
  return value_of(find_attribute(node_, name, true));
}

int Node::number(std::string_view attribute_name, int otherwise) const {
  return leading_number(attribute(attribute_name)).value_or(otherwise);
}

Node Node::operator[](std::string_view name) const {
  for (const Node child : *this) {
    if (child.name() == name) return child;
  }
  return {};
}

Node Node::find(std::string_view name) const {
  for (const Node child : *this) {
    if (const Node found = child.name() == name ? child : child.find(name)) return found;
  }
  return {};
}

Node::Iterator& Node::Iterator::operator++() {
  node_ = node_->next;
  return *this;
}

Node::Iterator Node::begin() const {
  const bool is_parent = node_ != nullptr && (node_->type == XML_ELEMENT_NODE || node_->type == XML_HTML_DOCUMENT_NODE);
  return Iterator(is_parent ? node_->children : nullptr);
}

Tree::Tree(xmlDoc* document) : document_(document, xmlFreeDoc) {}

Node Tree::top() const { return Node(reinterpret_cast<const xmlNode*>(document_.get())); }

Node Tree::root() const { return Node(xmlDocGetRootElement(document_.get())); }

}  // namespace vouch::formats
