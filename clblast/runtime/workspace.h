// What we keep for one device in one context, and the few of those that a
// device keeps. A program keeps its context alive, and we never learn of the
// user's release, so older contexts have to be let go.

#ifndef CLBLAST_RUNTIME_WORKSPACE_H_
#define CLBLAST_RUNTIME_WORKSPACE_H_

#include <memory>
#include <mutex>
#include <vector>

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

// Safe to use from any thread.
class RecentWorkspaces {
 public:
  static constexpr std::size_t kMaxContexts = 4;

  RecentWorkspaces(BinaryCache& binaries, Index scratch_limit)
      : binaries_(binaries), scratch_limit_(scratch_limit) {}

  absl::StatusOr<std::shared_ptr<Workspace>> Get(cl_context context);

  // Calls that are under way keep theirs until they return.
  void Clear();

 private:
  struct Kept {
    // Or a new context could come back with this one's handle.
    Handle<cl_context> context;
    std::shared_ptr<Workspace> workspace;
  };

  BinaryCache& binaries_;
  const Index scratch_limit_;
  std::mutex mutex_;
  std::vector<Kept> kept_;  // The latest is first.
};

}  // namespace clblast::internal

#endif  // CLBLAST_RUNTIME_WORKSPACE_H_
