// Up to WIDTH sums over a work-group. Each work-item writes its terms, all call
// AddUp(), and then each may read the totals.

#include "clblast/kernels/common/value.cl"

// The work-items that share a sum. Each of the two rounds is then short.
#define SEGMENTS CEIL_DIV(WORK_ITEMS, 16)
#define SEGMENT (WORK_ITEMS / SEGMENTS)

typedef struct ALIGNED(16) {
  Value totals[WIDTH];
  Value segments[WIDTH][SEGMENTS + 1];
  // The padding keeps neighbouring work-items in different banks.
  Value terms[WIDTH][WORK_ITEMS + SEGMENTS];
} Sums;

INLINE void AddUp(local Sums* sums, int count) {
  barrier(CLK_LOCAL_MEM_FENCE);
  NO_UNROLL for (uint e = LocalId(); e < SEGMENTS * count; e += WORK_ITEMS) {
    const local Value* terms = sums->terms[e / SEGMENTS] + e % SEGMENTS;
    Value sum = terms[0];
    UNROLL for (int i = 1; i < SEGMENT; ++i) sum += terms[i * SEGMENTS];
    sums->segments[e / SEGMENTS][e % SEGMENTS] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  NO_UNROLL for (int c = LocalId(); c < count; c += WORK_ITEMS) {
    Value sum = sums->segments[c][0];
    UNROLL for (int i = 1; i < SEGMENTS; ++i) sum += sums->segments[c][i];
    sums->totals[c] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}
