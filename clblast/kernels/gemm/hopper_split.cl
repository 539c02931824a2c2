// SGEMM and CGEMM on Hopper's tensor cores: six of the nine products of
// bfloat16 pieces keep FP32's accuracy. Tasks whose operands the pieces cannot
// hold are done again afterwards, by FMA.
//
// A tile is one block of A by NWG columns, which is a block of B or half of
// one. The macros are those of the same tile in direct_tile.cl.

// The copying warp has left by then.
#define TILE_BARRIER() __asm__ volatile("bar.sync 1, 256;" ::: "memory")
#define A_BYTES (BLOCK_ROWS * ROW_BYTES)
#define B_BYTES (NWG * ROW_BYTES)
#define STAGE_BYTES (A_BYTES + B_BYTES)

#include "clblast/kernels/gemm/direct_tile.cl"
#include "clblast/kernels/gemm/fragments.cl"
#include "clblast/kernels/gemm/split_pieces.cl"
// Last, because STAGE_BYTES needs ROW_BYTES from split_pieces.cl.
#include "clblast/kernels/gemm/hopper.cl"

#define SUMS (NWG / 2)
#if NWG == 128
#define ALL_SUMS(d) SUMS_64(d, 0)
#define WGMMA_ARGUMENTS "m64n128k16.f32.bf16.bf16 {" OPERANDS_64 "}, %64, %65"
#define WGMMA_ADDS "%66"
#else
#define ALL_SUMS(d) SUMS_32(d, 0)
#define WGMMA_ARGUMENTS "m64n64k16.f32.bf16.bf16 {" OPERANDS_32 "}, %32, %33"
#define WGMMA_ADDS "%34"
#endif

// A task's packed operands: `steps` blocks in a row of each.
typedef struct {
  global uchar* a;
  global uchar* b;
  int steps;
} Blocks;

INLINE Blocks BlocksOf(Gemm gemm, Task task, PackedLayout a, PackedLayout b) {
  const uint first = task.depth.begin / BLOCK_STEPS;
  const Blocks blocks = {
      BlockAt(gemm.scratch, a, task.item, task.row / MWG, first),
      BlockAt(gemm.scratch, b, task.item, task.column / BLOCK_ROWS, first),
      CEIL_DIV(task.depth.end - task.depth.begin, BLOCK_STEPS)};
  return blocks;
}

// Every item of a warp calls this.
INLINE bool PiecesHold(Blocks blocks) {
  Magnitudes a = 0;
  Magnitudes b = 0;
#pragma unroll 4
  for (int step = get_local_id(0) % 32; step < blocks.steps; step += 32) {
    a |= *MagnitudesOf(blocks.a + (long)step * BLOCK_STRIDE);
    b |= *MagnitudesOf(blocks.b + (long)step * BLOCK_STRIDE);
  }
  return SplitHolds(UniteInWarp(a), UniteInWarp(b));
}

INLINE void CopyBytes(uint to, const global uchar* from, uint bytes,
                      uint filled) {
  __asm__ volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1], %2, [%3];" ::"r"(to),
      "l"(from), "r"(bytes), "r"(filled)
      : "memory");
}

INLINE void CopyTask(Task task, Blocks blocks, Ring* ring) {
  const global uchar* b = blocks.b + task.column % BLOCK_ROWS * ROW_BYTES;
  for (long step = 0; step < blocks.steps; ++step, ++ring->turn) {
    const uint filled = BeginFilling(*ring);
    const uint stage = StageAddress(*ring);
    CopyBytes(stage, blocks.a + step * BLOCK_STRIDE, A_BYTES, filled);
    CopyBytes(stage + A_BYTES, b + step * BLOCK_STRIDE, B_BYTES, filled);
  }
}

// Starts the product of two pieces, 16 steps of k an instruction.
INLINE void MultiplyPieces(ulong a, int a_piece, ulong b, int b_piece,
                           bool is_first, float sums[SUMS]) {
  // Of 8 rows by 16 steps, in the descriptors' units of 16 bytes.
  const int size = 8 * 16 * 2 / 16;
  UNROLL for (int step = 0; step < 2; ++step) {
    __asm__ volatile("//@{.reg .pred add; setp.ne.b32 add, " WGMMA_ADDS
                     ", 0;"
                     " wgmma.mma_async.sync.aligned." WGMMA_ARGUMENTS
                     ", add, 1, 1, 0, 0;}"
                     : ALL_SUMS(sums)
                     : "l"(a + (2 * a_piece + step) * size),
                       "l"(b + (2 * b_piece + step) * size),
                       "r"((int)(!is_first || step > 0)));
  }
}

// The two warpgroups take turns at the tensor cores, so that one adds while the
// other multiplies. Each has a barrier to wait at, and the first goes first.
INLINE void WaitForTensorCores(uint warpgroup, bool is_first_step) {
  if (warpgroup == 0 && is_first_step) return;
  __asm__ volatile("bar.sync %0, 256;" ::"r"(2 + warpgroup));
}

INLINE void PassTensorCoresOn(uint warpgroup, bool is_last_step) {
  if (warpgroup == 1 && is_last_step) return;
  __asm__ volatile("bar.arrive %0, 256;" ::"r"(3 - warpgroup));
}

// The tensor cores truncate when they add. So each block starts from zero and
// takes its small products first, and joins the total by a rounded addition.
INLINE void MultiplyStage(uint stage, int step, int steps, float sums[SUMS]) {
  const uint warpgroup = get_local_id(0) / 128;
  WaitForTensorCores(warpgroup, step == 0);
  const ulong a =
      Descriptor(stage + warpgroup * 64 * ROW_BYTES, 128, 8 * ROW_BYTES, false);
  const ulong b = Descriptor(stage + A_BYTES, 128, 8 * ROW_BYTES, false);
  __asm__ volatile("//@wgmma.fence.sync.aligned;" : ALL_SUMS(sums)::"memory");
  MultiplyPieces(a, kHigh, b, kLow, true, sums);
  MultiplyPieces(a, kLow, b, kHigh, false, sums);
  MultiplyPieces(a, kMiddle, b, kMiddle, false, sums);
  MultiplyPieces(a, kHigh, b, kMiddle, false, sums);
  MultiplyPieces(a, kMiddle, b, kHigh, false, sums);
  MultiplyPieces(a, kHigh, b, kHigh, false, sums);
  __asm__ volatile("//@wgmma.commit_group.sync.aligned;");
  PassTensorCoresOn(warpgroup, step + 1 == steps);
  __asm__ volatile("//@wgmma.wait_group.sync.aligned 0;"
                   : ALL_SUMS(sums)::"memory");
}

INLINE void MultiplyTask(int steps, Ring* ring, float total[SUMS]) {
  float sums[SUMS];
  UNROLL for (int i = 0; i < SUMS; ++i) total[i] = sums[i] = 0;
  for (int step = 0; step < steps; ++step, ++ring->turn) {
    WaitUntilFilled(*ring);
    MultiplyStage(StageAddress(*ring), step, steps, sums);
    ReleaseStage(*ring, ring->turn);
    UNROLL for (int i = 0; i < SUMS; ++i) total[i] += sums[i];
  }
}

INLINE void StoreTotal(Output output, float total[SUMS]) {
  Value strip[SUMS / PARTS];
  UNROLL for (int i = 0; i < SUMS / PARTS; ++i) {
    strip[i] = FragmentValue(total, i);
  }
  StoreStrip(output, get_local_id(0) / 32 * STRIP_ROWS, 0, strip, SUMS / PARTS);
}

kernel GROUP_SIZE(GROUP_ITEMS) void GemmSplit(GEMM_PARAMETERS,
                                              PackedLayout a_packed,
                                              PackedLayout b_packed) {
  local uchar buffers[STAGES * STAGE_BYTES] ALIGNED(1024);
  local ulong barriers[2 * STAGES];
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  Ring ring = OpenRing(buffers, barriers);

  if (get_local_id(0) >= COPYING_ITEM) {
    if (get_local_id(0) > COPYING_ITEM) return;
    FOR_EACH_TASK (t) {
      const Task task = FindTask(gemm, t, BLOCK_STEPS);
      CopyTask(task, BlocksOf(gemm, task, a_packed, b_packed), &ring);
    }
    return;
  }
  bool has_declined = false;
  FOR_EACH_TASK (t) {
    const Task task = FindTask(gemm, t, BLOCK_STEPS);
    const Blocks blocks = BlocksOf(gemm, task, a_packed, b_packed);
    const bool holds = PiecesHold(blocks);
    float total[SUMS];
    MultiplyTask(blocks.steps, &ring, total);
    if (holds && task.is_needed) StoreTotal(task.output, total);
    has_declined |= !holds;
  }
  if (!has_declined) return;
  FOR_EACH_TASK (t) {
    const Task task = FindTask(gemm, t, BLOCK_STEPS);
    if (PiecesHold(BlocksOf(gemm, task, a_packed, b_packed))) continue;
    TILE_BARRIER();
    RunDirectTask(task, (local Value*)buffers);
  }
}
