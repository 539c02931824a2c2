#include "clblast/runtime/scratch_pool.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "clblast/core/error.h"
#include "clblast/runtime/events.h"

namespace clblast::internal {
namespace {

constexpr Index kMinBlockBytes = 64 * kKiB;
constexpr std::size_t kMaxBlocks = 32;

bool IsIdle(const ScratchBlock& block) {
  return block.is_tracked &&
         (block.last_use == nullptr || HasFinished(block.last_use.get()));
}

}  // namespace

ScratchBlock ScratchPool::TakeIdleBlock(Index bytes, cl_command_queue queue) {
  const std::lock_guard lock(mutex_);
  auto found = std::find_if(
      blocks_.rbegin(), blocks_.rend(),
      [&](const ScratchBlock& block) { return block.queue == queue; });
  if (found == blocks_.rend()) {
    found = std::find_if(blocks_.rbegin(), blocks_.rend(),
                         [&](const ScratchBlock& block) {
                           return block.bytes >= bytes && IsIdle(block);
                         });
  }
  if (found == blocks_.rend()) {
    // The driver frees them when their work is done.
    blocks_.erase(std::remove_if(blocks_.begin(), blocks_.end(),
                                 [](const ScratchBlock& block) {
                                   return !block.is_tracked;
                                 }),
                  blocks_.end());
    return {};
  }
  ScratchBlock block = std::move(*found);
  blocks_.erase(std::next(found).base());
  if (block.queue != queue) block.last_use.reset();
  return block;
}

bool ScratchPool::HasLongBeenAlone(cl_command_queue queue) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(last_queue_, queue) != queue) calls_in_a_row_ = 0;
  return ++calls_in_a_row_ > kCallsAlone;
}

absl::StatusOr<ScratchBlock> ScratchPool::Borrow(Index bytes,
                                                 cl_command_queue queue,
                                                 bool has_event) {
  ScratchBlock block = TakeIdleBlock(bytes, queue);
  if (block.bytes < bytes) {
    // The driver frees an outgrown block when its work is done. Doubling keeps
    // those that are still in flight smaller in sum than the new one.
    const Index size = std::max(
        bytes, std::min(limit_, std::max(kMinBlockBytes, 2 * block.bytes)));
    block = {};
    cl_int result = CL_SUCCESS;
    block.buffer.reset(
        clCreateBuffer(context_, CL_MEM_READ_WRITE, size, nullptr, &result));
    // Drivers find the memory at a buffer's first use, which might otherwise
    // come after a launch that has overwritten the caller's operands.
    if (result == CL_SUCCESS && can_migrate_) {
      cl_mem buffer = block.buffer.get();
      cl_event placed = nullptr;
      result = clEnqueueMigrateMemObjects(
          queue, 1, &buffer, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0,
          nullptr, &placed);
      block.last_use.reset(placed);
    }
    if (result != CL_SUCCESS) {
      return Error(static_cast<StatusCode>(result),
                   "allocating %d bytes of scratch failed with OpenCL error %d",
                   size, result);
    }
    block.bytes = size;
  }
  block.queue = queue;
  block.is_tracked = !HasLongBeenAlone(queue) || has_event;
  return block;
}

void ScratchPool::Return(ScratchBlock block) {
  const std::lock_guard lock(mutex_);
  blocks_.push_back(std::move(block));
  Index total = 0;
  for (const ScratchBlock& kept : blocks_) total += kept.bytes;
  // Dropping a block in flight would free nothing, and make its queue's next
  // call allocate another.
  for (auto old = blocks_.begin();
       old + 1 < blocks_.end() &&
       (total > limit_ || blocks_.size() > kMaxBlocks);) {
    if (IsIdle(*old) || !old->is_tracked) {
      total -= old->bytes;
      old = blocks_.erase(old);
    } else {
      ++old;
    }
  }
}

void ScratchPool::Clear() {
  const std::lock_guard lock(mutex_);
  blocks_.clear();
}

}  // namespace clblast::internal
