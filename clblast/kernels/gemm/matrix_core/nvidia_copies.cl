// The asynchronous copies of NVIDIA's GPUs from Ampere on, for stages.cl.

#include "clblast/kernels/common/value.cl"

#define SUB_GROUP_SIZE 32

// Nothing passes through registers.
typedef int HeldChunk;

INLINE void CopyChunk(local void* to, const global void* from, int bytes,
                      HeldChunk* held) {
#if DOUBLE && !COMPLEX
  __asm__ volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 8, %2;"
#elif ALIGNMENT == 4
  __asm__ volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 4, %2;"
#elif defined(DECODED)
  // Through the first-level cache, which joins the parts of unaligned lines.
  __asm__ volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 16, %2;"
#else
  __asm__ volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"
#endif
                   ::"r"((uint)(ulong)to),
                   "l"(from), "r"(bytes));
}

INLINE void LandChunk(local void* to, const HeldChunk* held) {}

INLINE void CommitStage(void) { __asm__ volatile("cp.async.commit_group;"); }

#define WAIT_FOR_OWN_COPIES(pending) \
  __asm__ volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory")

#define WAIT_FOR_STAGES(pending) \
  WAIT_FOR_OWN_COPIES(pending);  \
  barrier(CLK_LOCAL_MEM_FENCE)
