#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "base/core/result.hpp"

namespace vouch::eval {

/// The data folder of an evaluation, which is never one that holds anything else.
class WorkFolder {
 public:
  /// A new one that goes with this object.
  static Result<std::unique_ptr<WorkFolder>> temporary();

  /// One that stays. `contents` identifies what is to be loaded into it.
  /// Invalid: it is not empty, and was not made here for the same contents.
  static Result<std::unique_ptr<WorkFolder>> kept(const std::filesystem::path& path, std::string_view contents);

  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  WorkFolder(std::filesystem::path path, bool temporary) : path_(std::move(path)), temporary_(temporary) {}

  std::filesystem::path path_;
  bool temporary_;
};

}  // namespace vouch::eval
