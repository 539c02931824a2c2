// Reads and writes small files whole. Messages do not repeat the path.

#ifndef CLBLAST_PLATFORM_FILES_H_
#define CLBLAST_PLATFORM_FILES_H_

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "clblast/core/integers.h"

namespace clblast::internal {

class FileDescriptor {
 public:
  explicit FileDescriptor(int descriptor) : descriptor_(descriptor) {}
  FileDescriptor(FileDescriptor&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~FileDescriptor();

  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

enum class Trust {
  kAnyone,
  kOnlyOwner,  // The file must be the user's, and writable by nobody else.
};

// Refuses a larger file without reading it.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path,
                                     Index max_bytes, Trust trust);

// Readers see the old contents or the new, whatever happens meanwhile. A crash
// may leave a file beside it, whose name ends in ".tmp" and six more
// characters. A write that comes an hour or more later removes it.
absl::Status WriteFileAtomically(const std::filesystem::path& path,
                                 absl::string_view contents, mode_t mode);

// Makes the folder and its parents. Each new one is private to the user.
absl::Status MakeFolder(const std::filesystem::path& folder);

bool IsWritable(const std::filesystem::path& path);

// Waits for other holders. The lock lasts as long as the result.
absl::StatusOr<FileDescriptor> LockFolder(const std::filesystem::path& folder);

}  // namespace clblast::internal

#endif  // CLBLAST_PLATFORM_FILES_H_
