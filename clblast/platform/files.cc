#include "clblast/platform/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "absl/strings/match.h"
#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

constexpr StatusCode kCode = StatusCode::kDatabaseError;
constexpr char kTemporaryMark[] = ".tmp";
constexpr char kUniquePart[] = "XXXXXX";

absl::Status SystemError(const char* action) {
  return Error(kCode, "cannot %s: %s", action,
               std::generic_category().message(errno));
}

// Calls `transfer`, which is read or write, until `size` bytes have moved.
template <typename Transfer, typename Byte>
bool TransferAll(Transfer transfer, int descriptor, Byte* bytes,
                 std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    errno = EIO;  // For a file that ends early.
    const ssize_t moved = transfer(descriptor, bytes + done, size - done);
    if (moved <= 0 && errno != EINTR) return false;
    if (moved > 0) done += moved;
  }
  return true;
}

// Removes what killed writers of `path` have left. A younger file may be a
// living one's.
void RemoveLeftovers(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  const std::string stem = path.filename().string() + kTemporaryMark;
  const auto long_ago =
      fs::file_time_type::clock::now() - std::chrono::hours(1);
  std::error_code error;
  for (fs::directory_iterator
           file(fs::absolute(path, error).parent_path(), error),
       end;
       file != end; file.increment(error)) {
    const std::string name = file->path().filename();
    if (name.size() == stem.size() + std::strlen(kUniquePart) &&
        absl::StartsWith(name, stem) &&
        file->last_write_time(error) < long_ago) {
      unlink(file->path().c_str());
    }
  }
}

}  // namespace

FileDescriptor::~FileDescriptor() {
  if (descriptor_ >= 0) close(descriptor_);
}

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path,
                                     Index max_bytes, Trust trust) {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const FileDescriptor file(
      open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat facts = {};
  if (file.get() < 0 || fstat(file.get(), &facts) != 0) {
    return SystemError("open it");
  }
  if (!S_ISREG(facts.st_mode)) return Error(kCode, "it is not a regular file");
  if (facts.st_size > max_bytes) {
    return Error(kCode, "it has %d bytes, and the limit is %d", facts.st_size,
                 max_bytes);
  }
  if (trust == Trust::kOnlyOwner &&
      (facts.st_uid != geteuid() ||
       (facts.st_mode & (S_IWGRP | S_IWOTH)) != 0)) {
    return Error(kCode, "someone else could have written it");
  }
  std::string contents(facts.st_size, '\0');
  if (!TransferAll(read, file.get(), contents.data(), contents.size())) {
    return SystemError("read it");
  }
  return contents;
}

absl::Status WriteFileAtomically(const std::filesystem::path& path,
                                 absl::string_view contents, mode_t mode) {
  RemoveLeftovers(path);
  std::string temporary = path.string() + kTemporaryMark + kUniquePart;
  const FileDescriptor file(mkostemp(temporary.data(), O_CLOEXEC));
  if (file.get() < 0) return SystemError("write it");
  if (TransferAll(write, file.get(), contents.data(), contents.size()) &&
      fchmod(file.get(), mode) == 0 && fsync(file.get()) == 0 &&
      rename(temporary.c_str(), path.c_str()) == 0) {
    return absl::OkStatus();
  }
  absl::Status failure = SystemError("write it");
  unlink(temporary.c_str());
  return failure;
}

absl::Status MakeFolder(const std::filesystem::path& folder) {
  std::filesystem::path so_far;
  for (const std::filesystem::path& part : folder) {
    so_far /= part;
    std::error_code ignored;
    if (!std::filesystem::is_directory(so_far, ignored) &&
        mkdir(so_far.c_str(), 0700) != 0 && errno != EEXIST) {
      return SystemError("make its folder");
    }
  }
  return absl::OkStatus();
}

bool IsWritable(const std::filesystem::path& path) {
  return access(path.c_str(), W_OK) == 0;
}

absl::StatusOr<FileDescriptor> LockFolder(const std::filesystem::path& folder) {
  FileDescriptor lock(
      open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (lock.get() < 0) return SystemError("write in its folder");
  while (flock(lock.get(), LOCK_EX) != 0) {
    if (errno != EINTR) return SystemError("lock its folder");
  }
  return lock;
}

}  // namespace clblast::internal
