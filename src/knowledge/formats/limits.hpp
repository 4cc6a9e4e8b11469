#pragma once

#include <cstddef>

namespace vouch::formats {

inline constexpr std::size_t kMegabyte = 1024 * 1024;

/// The largest file that is read. A caller can check it before loading the file.
inline constexpr std::size_t kMaxFileBytes = 1024 * kMegabyte;

/// The largest Markdown or HTML file: these are held whole as a tree, at some twenty times their size.
inline constexpr std::size_t kMaxMarkupBytes = 64 * kMegabyte;

/// The most text that one document may yield. Table rows repeat their headers, so text can outgrow its file.
inline constexpr std::size_t kMaxTextBytes = 1024 * kMegabyte;

}  // namespace vouch::formats
