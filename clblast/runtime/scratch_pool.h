// Device memory that calls borrow, for one device in one context. Nothing here
// waits: a block carries the event of its last use. The same queue takes it
// again behind that event. Another queue takes it only once the event has
// completed, since it could otherwise be stuck behind a user's event.

#ifndef CLBLAST_RUNTIME_SCRATCH_POOL_H_
#define CLBLAST_RUNTIME_SCRATCH_POOL_H_

#include <mutex>
#include <vector>

#include "absl/status/statusor.h"
#include "clblast/core/handle.h"
#include "clblast/core/integers.h"

namespace clblast::internal {

struct ScratchBlock {
  Handle<cl_mem> buffer;
  Index bytes = 0;
  cl_command_queue queue = nullptr;
  Handle<cl_event> last_use;
};

class ScratchPool {
 public:
  // The pool keeps at most `limit` bytes, which is also the largest request.
  ScratchPool(cl_context context, Index limit, bool can_migrate)
      : context_(context), limit_(limit), can_migrate_(can_migrate) {}

  // Work on `queue` may use the block after its `last_use`, if it has one.
  absl::StatusOr<ScratchBlock> Borrow(Index bytes, cl_command_queue queue);

  // `block.last_use` covers all the work that uses it.
  void Return(ScratchBlock block);

  // The driver frees a block when its work is done.
  void Clear();

 private:
  ScratchBlock TakeIdleBlock(Index bytes, cl_command_queue queue);

  cl_context context_;
  const Index limit_;
  bool can_migrate_;
  std::mutex mutex_;
  std::vector<ScratchBlock> blocks_;  // The most recently used is last.
};

}  // namespace clblast::internal

#endif  // CLBLAST_RUNTIME_SCRATCH_POOL_H_
