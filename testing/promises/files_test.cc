// A process that is killed while it writes a cache entry or a tuning file, or
// that finds the disk full, harms nothing. The linker sends the library's
// system calls through this file, which strikes at each in turn.

#include <sched.h>
#include <sys/mount.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <functional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "clblast/cache/disk_cache.h"
#include "clblast/database/tuning_files.h"
#include "gmock/gmock.h"
#include "testing/unit/temporary_folder.h"

namespace {

int steps_until_mishap = -1;
bool mishap_kills = false;

// If true, the step must fail.
bool IsStruck() {
  if (steps_until_mishap < 0) return false;
  if (steps_until_mishap-- > 0) return false;
  if (mishap_kills) raise(SIGKILL);
  errno = ENOSPC;
  return true;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
int __real_mkostemp(char* name, int flags);
ssize_t __real_write(int file, const void* bytes, size_t size);
int __real_fsync(int file);
int __real_rename(const char* from, const char* to);

int __wrap_mkostemp(char* name, int flags) {
  return IsStruck() ? -1 : __real_mkostemp(name, flags);
}
// A little at a time, so that a mishap finds a file half written.
ssize_t __wrap_write(int file, const void* bytes, size_t size) {
  return IsStruck() ? -1 : __real_write(file, bytes, size < 50 ? size : 50);
}
int __wrap_fsync(int file) { return IsStruck() ? -1 : __real_fsync(file); }
int __wrap_rename(const char* from, const char* to) {
  return IsStruck() ? -1 : __real_rename(from, to);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace clblast::internal {
namespace {

namespace fs = std::filesystem;

// Keeps a number in a folder. Reading gives 0 unless all is in order.
struct KindOfFile {
  const char* name;
  absl::Status (*write)(const fs::path& folder, size_t number);
  size_t (*read)(const fs::path& folder);
};

void PrintTo(const KindOfFile& kind, std::ostream* stream) {
  *stream << kind.name;
}

constexpr KindOfFile kCacheEntry = {
    "CacheEntry",
    [](const fs::path& folder, size_t number) {
      return DiskCache(folder).Store("program", std::string(100 * number, 'x'));
    },
    [](const fs::path& folder) {
      return DiskCache(folder).Load("program").value_or("").size() / 100;
    }};

constexpr KindOfFile kTuningFile = {
    "TuningFile",
    [](const fs::path& folder, size_t number) {
      return UpdateTuningFile(folder, "device",
                              {{"Xaxpy", kSingle, {{"WGS", number}}, ""}});
    },
    [](const fs::path& folder) -> size_t {
      std::vector<std::string> problems;
      const std::vector<Entry> entries =
          ReadTuningFiles(folder, "device", problems);
      return problems.empty() && entries.size() == 1
                 ? entries[0].values.at("WGS")
                 : 0;
    }};

// Returns the status that waitpid() gives.
int InChild(const std::function<int()>& body) {
  const pid_t child = fork();
  if (child == 0) _exit(body());
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

class FilesTest : public FolderTest,
                  public ::testing::WithParamInterface<KindOfFile> {
 protected:
  bool Put(size_t number) const {
    return GetParam().write(folder_, number).ok();
  }
  size_t Get() const { return GetParam().read(folder_); }
  size_t CountFiles() const {
    return std::distance(fs::directory_iterator(folder_),
                         fs::directory_iterator());
  }
};

TEST_P(FilesTest, SurviveAKillAtEveryStep) {
  ASSERT_TRUE(Put(1));
  const size_t files = CountFiles();
  int step = 0;
  for (;; ++step) {
    const int status = InChild([&] {
      steps_until_mishap = step;
      mishap_kills = true;
      return Put(2) ? 0 : 1;
    });
    if (status == 0) break;
    ASSERT_TRUE(WIFSIGNALED(status)) << step;
    ASSERT_EQ(Get(), 1) << step;
    ASSERT_TRUE(Put(1)) << step;
  }
  EXPECT_GT(step, 4);
  EXPECT_EQ(Get(), 2);

  // What the killed have left goes, once no writer can still be at it.
  for (const auto& file : fs::directory_iterator(folder_)) {
    fs::last_write_time(file, file.last_write_time() - std::chrono::hours(2));
  }
  ASSERT_TRUE(Put(3));
  EXPECT_EQ(CountFiles(), files);
}

TEST_P(FilesTest, SurviveALackOfSpaceAtEveryStep) {
  ASSERT_TRUE(Put(1));
  const size_t files = CountFiles();
  int step = 0;
  for (;; ++step) {
    steps_until_mishap = step;
    const absl::Status status = GetParam().write(folder_, 2);
    if (std::exchange(steps_until_mishap, -1) >= 0) break;
    EXPECT_THAT(std::string(status.message()),
                ::testing::HasSubstr("No space left"));
    ASSERT_EQ(Get(), 1) << step;
    ASSERT_EQ(CountFiles(), files) << step;
  }
  EXPECT_GT(step, 4);
  EXPECT_EQ(Get(), 2);
}

TEST_P(FilesTest, SurviveADiskThatIsReallyFull) {
  constexpr int kCannotMount = 77;
  const int status = InChild([&] {
    const std::string user = absl::StrCat("0 ", geteuid(), " 1");
    const std::string group = absl::StrCat("0 ", getegid(), " 1");
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return kCannotMount;
    Write("/proc/self/setgroups", "deny");
    Write("/proc/self/uid_map", user);
    Write("/proc/self/gid_map", group);
    if (mount("small", folder_.c_str(), "tmpfs", 0, "size=64k") != 0) {
      return kCannotMount;
    }
    if (!Put(1)) return 1;
    Write(folder_ / "ballast", std::string(1 << 17, 'x'));
    if (Put(2) || Get() != 1) return 2;
    fs::remove(folder_ / "ballast");
    return Put(3) && Get() == 3 ? 0 : 3;
  });
  if (WIFEXITED(status) && WEXITSTATUS(status) == kCannotMount) {
    GTEST_SKIP() << "no user namespaces, in which to mount a small disk";
  }
  EXPECT_EQ(status, 0);
}

INSTANTIATE_TEST_SUITE_P(All, FilesTest,
                         ::testing::Values(kCacheEntry, kTuningFile),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace clblast::internal
