// SGEMM and CGEMM on Hopper's tensor cores: six of the nine products of
// bfloat16 pieces keep FP32's accuracy. Tasks whose operands the pieces cannot
// hold are done again afterwards, by FMA.
//
// A tile is one block of A, of TILE_M rows, by TILE_N columns, which is a block
// of B or half of one.

#define TRANSPOSED 0
#define CONSUMERS 2
#define WGMMA_N TILE_N
#define STAGES 4
#define A_BYTES (BLOCK_ROWS * ROW_BYTES)
#define B_BYTES (TILE_N * ROW_BYTES)
#define STAGE_BYTES (A_BYTES + B_BYTES)

#include "clblast/kernels/gemm/hopper/declined.cl"
#include "clblast/kernels/gemm/hopper/pieces.cl"
#include "clblast/kernels/gemm/hopper/pipeline.cl"
#include "clblast/kernels/gemm/matrix_core/nvidia_accumulators.cl"

#define ACCUMULATORS (TILE_N / 2)
#define SUMS (ACCUMULATORS / PARTS)

// A task's packed operands: `steps` blocks in a row of each.
typedef struct {
  global uchar* a;
  global uchar* b;
  int steps;
} Blocks;

INLINE Blocks BlocksOf(Gemm gemm, Task task, PackedLayout a, PackedLayout b) {
  const uint first = task.depth.begin / BLOCK_STEPS;
  const Blocks blocks = {
      BlockAt(gemm.scratch, a, task.entry, task.row / TILE_M, first),
      BlockAt(gemm.scratch, b, task.entry, task.column / BLOCK_ROWS, first),
      CEIL_DIV(task.depth.end - task.depth.begin, BLOCK_STEPS)};
  return blocks;
}

// Every work-item of a warp calls this.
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

INLINE void CopyTask(Task task, Blocks blocks, Pipeline* pipeline) {
  const global uchar* b = blocks.b + task.column % BLOCK_ROWS * ROW_BYTES;
  for (long step = 0; step < blocks.steps; ++step, ++pipeline->turn) {
    const uint full = ProducerAcquire(*pipeline, STAGE_BYTES);
    const uint stage = StageAddress(*pipeline);
    CopyBytes(stage, blocks.a + step * BLOCK_STRIDE, A_BYTES, full);
    CopyBytes(stage + A_BYTES, b + step * BLOCK_STRIDE, B_BYTES, full);
  }
}

// Starts the product of two pieces, 16 steps of k an instruction.
INLINE void MultiplyPieces(ulong a, int a_piece, ulong b, int b_piece,
                           bool is_first, float accumulators[ACCUMULATORS]) {
  // Of 8 rows by 16 steps, in the descriptors' units of 16 bytes.
  const int size = 8 * 16 * 2 / 16;
  UNROLL for (int step = 0; step < 2; ++step) {
    WGMMA("k16.f32.bf16.bf16", ", 1, 1, 0, 0", accumulators,
          a + (2 * a_piece + step) * size, b + (2 * b_piece + step) * size,
          !is_first || step > 0);
  }
}

// The tensor cores truncate when they add. So each block starts from zero and
// takes its small products first, and joins the total by a rounded addition.
INLINE void MultiplyStage(uint stage, int step, int steps,
                          float accumulators[ACCUMULATORS]) {
  const uint warpgroup = get_local_id(0) / 128;
  WaitForTensorCores(warpgroup, step == 0);
  const ulong a =
      Descriptor(stage + warpgroup * 64 * ROW_BYTES, 128, 8 * ROW_BYTES, false);
  const ulong b = Descriptor(stage + A_BYTES, 128, 8 * ROW_BYTES, false);
  __asm__ volatile("//@wgmma.fence.sync.aligned;"
                   : ALL_REGISTERS(accumulators)::"memory");
  MultiplyPieces(a, kHigh, b, kLow, true, accumulators);
  MultiplyPieces(a, kLow, b, kHigh, false, accumulators);
  MultiplyPieces(a, kMiddle, b, kMiddle, false, accumulators);
  MultiplyPieces(a, kHigh, b, kMiddle, false, accumulators);
  MultiplyPieces(a, kMiddle, b, kHigh, false, accumulators);
  MultiplyPieces(a, kHigh, b, kHigh, false, accumulators);
  __asm__ volatile("//@wgmma.commit_group.sync.aligned;");
  PassTensorCoresOn(warpgroup, step + 1 == steps);
  __asm__ volatile("//@wgmma.wait_group.sync.aligned 0;"
                   : ALL_REGISTERS(accumulators)::"memory");
}

INLINE void MultiplyTask(int steps, Pipeline* pipeline, Value sums[SUMS]) {
  float total[ACCUMULATORS];
  float accumulators[ACCUMULATORS];
  UNROLL for (int i = 0; i < ACCUMULATORS; ++i) total[i] = accumulators[i] = 0;
  for (int step = 0; step < steps; ++step, ++pipeline->turn) {
    ConsumerWait(*pipeline);
    MultiplyStage(StageAddress(*pipeline), step, steps, accumulators);
    ConsumerRelease(*pipeline, pipeline->turn);
    UNROLL for (int i = 0; i < ACCUMULATORS; ++i) total[i] += accumulators[i];
  }
  UNROLL for (int i = 0; i < SUMS; ++i) sums[i] = FragmentValue(total, i);
}

kernel GROUP_SIZE(PRODUCER + 32) void GemmSplit(GEMM_PARAMETERS,
                                                PackedLayout a_packed,
                                                PackedLayout b_packed) {
  local uchar buffers[STAGES * STAGE_BYTES] ALIGNED(1024);
  local ulong barriers[2 * STAGES];
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  Pipeline pipeline = OpenPipeline(buffers, barriers);

  if (get_local_id(0) >= PRODUCER) {
    if (get_local_id(0) > PRODUCER) return;
    FOR_EACH_TASK (t) {
      const Task task = FindTask(gemm, t, BLOCK_STEPS);
      CopyTask(task, BlocksOf(gemm, task, a_packed, b_packed), &pipeline);
    }
    return;
  }
  // A second pass takes what the first has declined, and shares its code.
  bool has_declined = false;
  NO_UNROLL for (int pass = 0; pass <= has_declined; ++pass) {
    FOR_EACH_TASK (t) {
      const Task task = FindTask(gemm, t, BLOCK_STEPS);
      const Blocks blocks = BlocksOf(gemm, task, a_packed, b_packed);
      const bool holds = PiecesHold(blocks);
      has_declined |= !holds;
      Value sums[SUMS];
      if (pass == 0) {
        MultiplyTask(blocks.steps, &pipeline, sums);
        if (!holds || !task.is_needed) continue;
      } else {
        if (holds) continue;
        MultiplyByFma(task, (local Value*)buffers, sums);
      }
      StoreStrip(task.output, get_local_id(0) / 32 * STRIP_ROWS, 0, sums, SUMS);
    }
  }
}
