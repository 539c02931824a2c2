// What the compiler has made for one device, in memory and on disk, so that
// each program is compiled once however many contexts and processes want it.
// Safe to use from any thread.

#ifndef CLBLAST_CACHE_BINARY_CACHE_H_
#define CLBLAST_CACHE_BINARY_CACHE_H_

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "clblast/cache/compiler.h"
#include "clblast/cache/disk_cache.h"
#include "clblast/cache/program.h"

namespace clblast::internal {

class BinaryCache {
 public:
  BinaryCache(cl_device_id device, const DeviceInfo& info,
              DiskCache disk = DiskCache())
      : compiler_{device, info}, disk_(std::move(disk)) {}

  const Driver& driver() const { return DriverOf(compiler_.info); }

  // A program for `context`. What the compiler has rejected is not tried again.
  absl::StatusOr<std::shared_ptr<Program>> Build(cl_context context,
                                                 const ProgramKey& key);

  // Keeps the program's binary in memory and on disk, unless it came from
  // there.
  absl::Status Save(const ProgramKey& key, const Program& program);

  // Whether the program computes what it should. `prove` finds that out, unless
  // the answer is in memory or on disk. It may build the program.
  absl::StatusOr<bool> Verdict(const ProgramKey& key,
                               absl::FunctionRef<absl::StatusOr<bool>()> prove);

  // Lets the compiler try the program again.
  void ForgetRejection(const ProgramKey& key);

  // Leaves the disk alone.
  void Clear();

 private:
  struct Entry {
    std::mutex mutex;  // Held while compiling.
    absl::Status rejection;
    std::string binary;
    // Asking for a binary can take as long as compiling. So unless the disk
    // wants it, we wait until a second context does.
    std::weak_ptr<Program> compiled;

    std::mutex verdict_mutex;  // Held while proving.
    std::optional<bool> is_right;
  };

  std::shared_ptr<Entry> EntryFor(const ProgramKey& key);
  std::string IdentityOf(const ProgramKey& key) const;

  const Compiler compiler_;
  const DiskCache disk_;
  // Read once: a driver may change the environment while another thread builds.
  const std::string driver_variables_ = DriverVariables();
  std::mutex mutex_;
  absl::flat_hash_map<ProgramKey, std::shared_ptr<Entry>> entries_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_CACHE_BINARY_CACHE_H_
