#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/core/result.hpp"
#include "knowledge/formats/markup/node.hpp"

struct zip;

namespace vouch::formats {

/// The parts that one part refers to.
class Links {
 public:
  void add(std::string_view id, std::string_view kind, const std::string& part);

  /// Each gives the part's name, or "" if there is none. `kind` is the last word of the type, such as "styles".
  std::string with_id(std::string_view id) const;
  std::string of_kind(std::string_view kind) const;

 private:
  std::map<std::string, std::string, std::less<>> by_id_;
  std::map<std::string, std::string, std::less<>> by_kind_;
};

/// The zip of XML parts that a DOCX, XLSX or PPTX file is. No entity or link outside it is ever loaded.
/// Invalid: damaged. TooLarge: past kMaxUnzippedBytes in all, or kMaxMarkupBytes in one tree.
class Package {
 public:
  /// `bytes` must outlive the package.
  static Result<Package> open(std::string_view bytes);

  /// Of the package itself if `part` is "".
  Result<Links> links(const std::string& part);

  /// The whole part; an empty tree if `part` is "".
  Result<Tree> tree(const std::string& part);

  /// Visits each outermost element that has one of `names`, holding only that one in memory. Nothing if `part` is "".
  Result<void> each(const std::string& part, std::initializer_list<std::string_view> names,
                    const std::function<void(Node)>& visit);

 private:
  struct Source;

  Result<std::unique_ptr<Source>> open_part(const std::string& part);

  std::shared_ptr<zip> archive_;
  std::size_t unzipped_ = 0;
};

/// Whether a switch such as <b/> or <b val="0"/> is there and on.
bool is_on(Node element);

/// Whether an attribute's value is "1" or "true".
inline bool is_true(std::string_view value) { return value == "1" || value == "true" || value == "on"; }

}  // namespace vouch::formats
