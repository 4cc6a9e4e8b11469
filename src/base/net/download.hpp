#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "base/core/result.hpp"

namespace vouch::net {

struct RemoteFile {
  std::string url;  ///< HTTP or HTTPS. Redirects are followed.
  std::uint64_t size = 0;
  std::string sha256;
};

struct DownloadOptions {
  /// Told how many of the file's bytes are on disk, whenever that changes.
  std::function<void(std::uint64_t received)> on_progress;
  /// How many tries in a row may fail without getting further than before.
  int attempts = 4;
  /// The wait after the first such try. It doubles after each.
  std::chrono::milliseconds first_pause{500};
  /// A try ends when connecting takes this long, or no byte arrives for this long.
  std::chrono::seconds stall_timeout{60};
};

/// Makes `path` hold the file, and asks the server nothing if it already does. Bytes gather in `path`.part, from where
/// a later call resumes, and get their name only once the checksum matches. Two calls must not share a path.
///
/// Obeys the usual proxy variables. Trusts $CURL_CA_BUNDLE or $SSL_CERT_FILE, else the system's certificates.
/// NotFound: the server has no such file. Invalid: it refuses, or sends other bytes. Unavailable: the tries ran out.
Result<void> download(const RemoteFile& file, const std::filesystem::path& path, const DownloadOptions& options = {});

}  // namespace vouch::net
