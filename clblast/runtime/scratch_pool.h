// Device memory that calls borrow, for one device in one context. Nothing here
// waits: a block carries the event of its last use. The same queue takes it
// again behind that event. Another queue takes it only once the event has
// completed, since it could otherwise be stuck behind a user's event.
//
// But an event adds a third to a launch, and most programs have one in-order
// queue. So a queue that has long had the pool to itself does without. Its
// block then serves no other queue, and is released when one needs a block.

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
  bool is_tracked = true;  // If not, nothing tells when its work is done.
};

class ScratchPool {
 public:
  // The calls in a row after which a queue's block is no longer tracked.
  static constexpr Index kCallsAlone = 64;

  // The pool keeps at most `limit` bytes, which is also the largest request.
  ScratchPool(cl_context context, Index limit, bool can_migrate)
      : context_(context), limit_(limit), can_migrate_(can_migrate) {}

  // Work on `queue` may use the block after its `last_use`, if it has one.
  // The block is always tracked for work that `has_event` anyway.
  absl::StatusOr<ScratchBlock> Borrow(Index bytes, cl_command_queue queue,
                                      bool has_event);

  // If the block is tracked, its `last_use` covers all the work that uses it.
  void Return(ScratchBlock block);

  // The driver frees a block when its work is done.
  void Clear();

 private:
  ScratchBlock TakeIdleBlock(Index bytes, cl_command_queue queue);
  // Counts a call.
  bool HasLongBeenAlone(cl_command_queue queue);

  cl_context context_;
  const Index limit_;
  bool can_migrate_;
  std::mutex mutex_;
  std::vector<ScratchBlock> blocks_;  // The most recently used is last.
  cl_command_queue last_queue_ = nullptr;
  Index calls_in_a_row_ = 0;
};

}  // namespace clblast::internal

#endif  // CLBLAST_RUNTIME_SCRATCH_POOL_H_
