#pragma once

#include <cstddef>

namespace vouch::formats {

inline constexpr std::size_t kMegabyte = 1024 * 1024;

/// The largest file that is read. A caller can check it before loading the file.
inline constexpr std::size_t kMaxFileBytes = 1024 * kMegabyte;

/// The most markup that is held as one tree, at some ten times its size: an HTML file, a slide, or one table of a Word
/// file.
inline constexpr std::size_t kMaxMarkupBytes = 64 * kMegabyte;

/// Markdown is denser: one character can be an element.
inline constexpr std::size_t kMaxMarkdownBytes = 16 * kMegabyte;

/// The most XML that is unpacked from one Office file. Its pictures are not unpacked.
inline constexpr std::size_t kMaxUnzippedBytes = 1024 * kMegabyte;

inline constexpr std::size_t kMaxPages = 10'000;

/// The most text that one document may yield. Table rows repeat their headers, so text can outgrow its file.
inline constexpr std::size_t kMaxTextBytes = 1024 * kMegabyte;

}  // namespace vouch::formats
