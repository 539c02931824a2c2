// Compiled programs on disk, a file each. Any entry may vanish or be damaged,
// and the folder may be unusable: all of that is only a miss. Safe to share
// between threads and processes.

#ifndef CLBLAST_CACHE_DISK_CACHE_H_
#define CLBLAST_CACHE_DISK_CACHE_H_

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "clblast/core/integers.h"

namespace clblast::internal {

class DiskCache {
 public:
  static constexpr Index kDefaultMaxBytes = 256 * kMiB;

  struct File {
    std::filesystem::path path;
    Index bytes;
    std::filesystem::file_time_type last_use;
  };

  // With no folder, the cache is off.
  explicit DiskCache(std::filesystem::path folder = {},
                     Index max_bytes = kDefaultMaxBytes)
      : folder_(std::move(folder)), max_bytes_(max_bytes) {}

  bool is_on() const { return !folder_.empty(); }

  // `identity` is all that the binary depends on.
  std::optional<std::string> Load(absl::string_view identity) const;
  // Makes room by removing the entries that were used longest ago.
  absl::Status Store(absl::string_view identity,
                     absl::string_view binary) const;

  // The cache's own files, the oldest first. It leaves any others alone.
  std::vector<File> Files() const;

 private:
  std::filesystem::path PathOf(absl::string_view identity) const;

  std::filesystem::path folder_;
  Index max_bytes_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_CACHE_DISK_CACHE_H_
