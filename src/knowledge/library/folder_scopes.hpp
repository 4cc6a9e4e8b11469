#pragma once

#include "knowledge/library/document.hpp"

namespace vouch::library {

/// The scopes that commands gave to whole folders, which files that appear there later get too.
class FolderScopes {
 public:
  struct Entry {
    Scopes scopes;
    std::string identity;  ///< What the file system knows the folder by under any name. Empty where that is unknown.

    bool operator==(const Entry&) const = default;
  };
  using Entries = std::map<std::string, Entry, std::less<>>;

  static Result<FolderScopes> read(store::Reader& reader);

  /// For `path`, in place of whatever was remembered for it, and of whatever was opened below it. What was closed below
  /// it stays so. Writes nothing if that changes nothing.
  Result<void> remember(store::Database& database, const std::string& path, Entry entry, std::string_view actor);

  /// Whether the scopes at `path` are from an entry strictly below `folder`, and close it.
  bool closed_below(std::string_view folder, std::string_view path) const;

  const Entries& by_path() const { return entries_; }

  /// Those of the nearest path at or above this one.
  std::optional<Scopes> at(std::string_view path) const;

 private:
  Entries::const_iterator nearest(std::string_view path) const;

  Entries entries_;
};

}  // namespace vouch::library
