#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

struct _xmlDoc;   // NOLINT(bugprone-reserved-identifier,readability-identifier-naming): libxml2's name
struct _xmlNode;  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming): libxml2's name

namespace vouch::formats {

/// A view of a node in an XML or HTML tree. Names have no prefix. An absent node answers every call with nothing,
/// so `node["a"]["b"].attribute("c")` needs no check between. Iterating gives the children.
class Node {
 public:
  Node() = default;
  explicit Node(const _xmlNode* node) : node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  bool operator==(const Node&) const = default;

  /// Empty unless this is an element.
  std::string_view name() const;

  /// Empty unless this is a text node.
  std::string_view characters() const;

  /// The characters of this node and all below it.
  std::string text() const;

  bool has_attribute(std::string_view name) const;
  std::string_view attribute(std::string_view name) const;

  /// An attribute that has a prefix, such as "r:id" beside a plain "id".
  std::string_view prefixed_attribute(std::string_view name) const;

  int number(std::string_view attribute_name, int otherwise) const;

  /// The first child of that name.
  Node operator[](std::string_view name) const;

  /// The first element of that name at any depth below.
  Node find(std::string_view name) const;

  class Iterator {
   public:
    using difference_type = std::ptrdiff_t;
    using value_type = Node;

    Iterator() = default;
    explicit Iterator(const _xmlNode* node) : node_(node) {}
    Node operator*() const { return Node(node_); }
    Iterator& operator++();
    Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
    bool operator==(const Iterator&) const = default;

   private:
    const _xmlNode* node_ = nullptr;
  };

  Iterator begin() const;
  Iterator end() const { return {}; }

 private:
  const _xmlNode* node_ = nullptr;
};

/// Owns a parsed document.
class Tree {
 public:
  Tree() = default;
  explicit Tree(_xmlDoc* document);

  /// The parent of the outermost element.
  Node top() const;
  Node root() const;

 private:
  std::shared_ptr<_xmlDoc> document_;
};

}  // namespace vouch::formats
