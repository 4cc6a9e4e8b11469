#pragma once

#include "knowledge/library/document.hpp"

namespace vouch::library {

/// The scopes that commands gave to whole folders, which files that appear there later get too.
class FolderScopes {
 public:
  static Result<FolderScopes> read(store::Reader& reader);

  /// For `path`, in place of whatever was remembered for it or below it. Writes nothing if that changes nothing.
  Result<void> remember(store::Database& database, const std::string& path, const Scopes& scopes,
                        std::string_view actor);

  /// Those of the nearest path at or above this one.
  std::optional<Scopes> at(std::string_view path) const;

 private:
  std::map<std::string, std::string, std::less<>> scopes_;  // By path.
};

}  // namespace vouch::library
