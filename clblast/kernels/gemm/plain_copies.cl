// Copies chunks of 16 bytes through registers, which any GPU can do.
// matrix_core/stages.cl says what each function is for.

#include "clblast/kernels/common/value.cl"

typedef uint4 HeldChunk;

INLINE void CopyChunk(local void* to, const global void* from, int bytes,
                      HeldChunk* held) {
  if (bytes == 16) {
    *held = *(const global uint4*)from;
    return;
  }
  // The last byte goes in first, and moves up.
  uint4 chunk = 0;
  NO_UNROLL for (int i = bytes - 1; i >= 0; --i) {
    uint4 carries = chunk.wxyz >> 24;
    carries.x = ((const global uchar*)from)[i];
    chunk = chunk << 8 | carries;
  }
  *held = chunk;
}

INLINE void LandChunk(local void* to, const HeldChunk* held) {
  *(local uint4*)to = *held;
}

INLINE void CommitStage(void) {}

#define WAIT_FOR_STAGES(pending) barrier(CLK_LOCAL_MEM_FENCE)
