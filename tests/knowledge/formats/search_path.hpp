#pragma once

#include <cstdlib>
#include <string>

namespace vouch::formats {

// NOLINTBEGIN(concurrency-mt-unsafe): these tests run on one thread
/// Replaces PATH while it lives.
class SearchPath {
 public:
  explicit SearchPath(const std::string& folders) { ::setenv("PATH", folders.c_str(), 1); }
  SearchPath(const SearchPath&) = delete;
  SearchPath& operator=(const SearchPath&) = delete;
  ~SearchPath() { ::setenv("PATH", before_.c_str(), 1); }

 private:
  std::string before_ = std::getenv("PATH");
};
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace vouch::formats
