// What we keep for one device in one context, and for how long.

#ifndef CLBLAST_RUNTIME_WORKSPACE_H_
#define CLBLAST_RUNTIME_WORKSPACE_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "clblast/cache/program_cache.h"
#include "clblast/runtime/scratch_pool.h"

namespace clblast::internal {

struct Workspace {
  Workspace(cl_context users_context, BinaryCache& binaries,
            Index scratch_limit);

  cl_context context;
  ProgramCache programs;
  ScratchPool scratch;
};

// A workspace keeps its context alive, and OpenCL does not tell us of the
// user's release. So each new context, and every few thousand calls, start a
// sweep: it frees the scratch of the contexts that are not in use, and drops
// those that the user has released. Safe to use from any thread.
class WorkspaceCache {
 public:
  // A sweep leaves the most recently used contexts alone.
  static constexpr std::size_t kRecentContexts = 4;
  // For contexts that look alive for ever, as when a program leaks a buffer.
  static constexpr std::size_t kMaxContexts = 256;
  static constexpr std::uint64_t kCallsPerSweep = 4096;

  // `binaries` stands for the device. The workspace keeps it alive.
  absl::StatusOr<std::shared_ptr<Workspace>> Get(
      cl_context context, const std::shared_ptr<BinaryCache>& binaries,
      Index scratch_limit);

  // Calls that are under way keep their workspaces until they return.
  void Clear();

 private:
  struct OnDevice {
    OnDevice(cl_context context, std::shared_ptr<BinaryCache> devices_binaries,
             Index scratch_limit);

    std::shared_ptr<BinaryCache> binaries;
    Workspace workspace;
  };

  struct Entry {
    // Or a new context could come back with this one's handle.
    Handle<cl_context> context;
    std::vector<std::shared_ptr<OnDevice>> devices;
    std::uint64_t last_call = 0;
  };

  // Of the contexts that have had no call since the one with this number.
  // Returns those that it drops, for the caller to release without the lock.
  std::vector<Entry> Sweep(std::uint64_t unused_since);

  std::mutex mutex_;
  absl::flat_hash_map<cl_context, Entry> entries_;
  std::uint64_t calls_ = 0;
};

}  // namespace clblast::internal

#endif  // CLBLAST_RUNTIME_WORKSPACE_H_
