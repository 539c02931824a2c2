// Multiplies a task whose operands the pieces cannot hold, by FMA. That is
// rare, and every first call compiles it. So it is short rather than fast, and
// leaves its sums where the tensor cores would.

#include "clblast/kernels/gemm/hopper/pieces.cl"
#include "clblast/kernels/gemm/hopper/pipeline.cl"
#include "clblast/kernels/gemm/matrix_core/nvidia_fragments.cl"

// Padding spreads a transposing store over the banks.
#define STAGED_LINE (TILE_M + TILE_N + 4 / PARTS)

// Of the warps that multiply. The producer has left by then.
INLINE void WaitForConsumers(void) {
  __asm__ volatile("bar.sync 1, 256;" ::: "memory");
}

// The row and the step of this work-item's i-th element of a block. Neighbours
// read neighbouring addresses.
INLINE uint2 PlaceInBlock(Matrix block, int width, int i) {
  const uint e = get_local_id(0) + i * PRODUCER;
  return block.row_stride == 1 ? (uint2)(e % width, e / width)
                               : (uint2)(e / BLOCK_DEPTH, e % BLOCK_DEPTH);
}

// The next BLOCK_DEPTH columns from p on; zeros from `end` on.
INLINE void StageOperand(Matrix operand, int width, long p, long end,
                         local Value* to) {
  const Matrix block =
      Resolve(Block(operand, 0, p, width, min(end - p, (long)BLOCK_DEPTH)));
  const int count = width * BLOCK_DEPTH / PRODUCER;
  if (block.columns < BLOCK_DEPTH || !IsPlain(block)) {
    NO_UNROLL for (int i = 0; i < count; ++i) {
      const uint2 at = PlaceInBlock(block, width, i);
      to[at.y * STAGED_LINE + at.x] = At(block, at.x, at.y);
    }
    return;
  }
  // With no tests, loads overlap. The last row stands in for those below it.
  UNROLL for (int i = 0; i < count; ++i) {
    const uint2 at = PlaceInBlock(block, width, i);
    to[at.y * STAGED_LINE + at.x] =
        PlainAt(block, min(at.x, (uint)block.rows - 1), at.y);
  }
}

// A lane's `sums` are in the order of FragmentPosition().
INLINE void MultiplyByFma(Task task, local Value* staged,
                          Value sums[TILE_N / 2 / PARTS]) {
  const local Value* a =
      staged + get_local_id(0) / 32 * STRIP_ROWS + LaneCorner().x;
  const local Value* b = staged + TILE_M + LaneCorner().y;
  UNROLL for (int i = 0; i < TILE_N / 2 / PARTS; ++i) sums[i] = ZERO;
  NO_UNROLL for (long p = task.depth.begin; p < task.depth.end;
                 p += BLOCK_DEPTH) {
    WaitForConsumers();
    StageOperand(task.a, TILE_M, p, task.depth.end, staged);
    StageOperand(task.b, TILE_N, p, task.depth.end, staged + TILE_M);
    WaitForConsumers();
#pragma unroll 2
    for (int at = 0; at < BLOCK_DEPTH * STAGED_LINE; at += STAGED_LINE) {
      UNROLL for (int i = 0; i < TILE_N / 2 / PARTS; ++i) {
        const int2 place = FragmentPosition(i);
        sums[i] = MultiplyAdd(a[at + place.x], b[at + place.y], sums[i]);
      }
    }
  }
}
