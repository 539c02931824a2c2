// Types of one and two bytes on Hopper's tensor cores. TMA reads the operands
// where they are, and supplies zeros beyond their edges. The rows of wgmma run
// along n, so that a lane holds neighbours in a column of C.
//
// A_ALONG_K, B_ALONG_K  1 if the operand's neighbours in memory run along k,
//                       as those of one byte must

#include "clblast/kernels/gemm/accumulator.cl"

#define CONSUMERS MIN(TILE_N / 64, 2)
// A warpgroup's blocks of 64 columns.
#define BLOCKS (TILE_N / 64 / CONSUMERS)
#define LINE_BYTES 128
#define A_BYTES (CEIL_DIV(TILE_M, 64) * 64 * LINE_BYTES)
#define STAGE_BYTES (A_BYTES + TILE_N * LINE_BYTES)
#define STAGES MIN(8, 224 * 1024 / STAGE_BYTES)
#define TRANSPOSED 1
// FP8 needs registers for a second set of sums, and so takes a tile in parts.
#if IS_FP8(INPUT) && TILE_M > 128
#define WGMMA_N 128
#else
#define WGMMA_N TILE_M
#endif

#include "clblast/kernels/gemm/hopper/boxes.cl"
#include "clblast/kernels/gemm/matrix_core/nvidia_accumulators.cl"

#define ACCUMULATORS (TILE_M / 2)

// An instruction takes 32 bytes along k.
#define MMA_K (32 / (int)sizeof(Element))

// Those from step p on, in swizzled boxes.
INLINE ulong BoxDescriptor(uint address, bool along_k, int p) {
  return Descriptor(address, along_k ? 16 : BOX_BYTES, 8 * LINE_BYTES, true) +
         p * (along_k ? (int)sizeof(Element) : LINE_BYTES) / 16;
}

#define TYPES PTX_TYPE(INPUT) PTX_TYPE(INPUT)

// This warpgroup's first 64 rows of B's transpose.
INLINE uint StagedB(uint stage) {
  return stage + A_BYTES + get_local_id(0) / 128 * BOX_BYTES;
}

#if IS_FP8(INPUT)

// One stage's sums for the rows of A from `row` on.
INLINE void MultiplyPart(uint stage, int row, float sums[WGMMA_N / 2]) {
  __asm__ volatile("//@wgmma.fence.sync.aligned;"
                   : ALL_REGISTERS(sums)::"memory");
  // NVIDIA's compiler would leave a loop rolled.
#define MULTIPLY(p)                             \
  WGMMA("k32.f32" TYPES, ", 1, 1", sums,        \
        BoxDescriptor(StagedB(stage), true, p), \
        BoxDescriptor(stage, true, p) + row * LINE_BYTES / 16, p > 0)
  MULTIPLY(0);
  MULTIPLY(32);
  MULTIPLY(64);
  MULTIPLY(96);
  __asm__ volatile(
      "//@wgmma.commit_group.sync.aligned;\n"
      "//@wgmma.wait_group.sync.aligned 0;"
      : ALL_REGISTERS(sums)::"memory");
}

// The tensor cores keep only 14 bits of a sum of FP8. So each stage starts from
// zero, and joins the total in floats, while the other warpgroup multiplies.
INLINE void MultiplyTask(Task task, Pipeline* pipeline,
                         float total[ACCUMULATORS]) {
  float sums[WGMMA_N / 2];
  UNROLL for (int i = 0; i < ACCUMULATORS; ++i) total[i] = 0;
  UNROLL for (int i = 0; i < WGMMA_N / 2; ++i) sums[i] = 0;
  const int steps = CEIL_DIV(task.depth.end - task.depth.begin, TILE_K);
  for (int step = 0; step < steps; ++step, ++pipeline->turn) {
    ConsumerWait(*pipeline);
    UNROLL for (int row = 0; row < TILE_M; row += WGMMA_N) {
      MultiplyPart(StageAddress(*pipeline), row, sums);
      if (row + WGMMA_N == TILE_M) ConsumerRelease(*pipeline, pipeline->turn);
      UNROLL for (int i = 0; i < WGMMA_N / 2; ++i) total[row / 2 + i] +=
          sums[i];
    }
  }
}

#else

#if INPUT_IS(Int8)
#undef REGISTER
#define REGISTER "+r"
#define KIND "k32.s32" TYPES
#define MODIFIERS ""
#else
#define KIND "k16.f32" TYPES
#define MODIFIERS ", 1, 1, !" QUOTE(B_ALONG_K) ", !" QUOTE(A_ALONG_K)
#endif

INLINE void MultiplyTask(Task task, Pipeline* pipeline,
                         float total[BLOCKS * ACCUMULATORS]) {
  Accumulator sums[BLOCKS][ACCUMULATORS];
  UNROLL for (int block = 0; block < BLOCKS; ++block) {
    UNROLL for (int i = 0; i < ACCUMULATORS; ++i) sums[block][i] = 0;
    __asm__ volatile("//@wgmma.fence.sync.aligned;"
                     : ALL_REGISTERS(sums[block])::"memory");
  }
  const int steps = CEIL_DIV(task.depth.end - task.depth.begin, TILE_K);
  for (int step = 0; step < steps; ++step, ++pipeline->turn) {
    const uint a = StageAddress(*pipeline);
    const uint b = StagedB(a);
    ConsumerWait(*pipeline);
    __asm__ volatile("//@wgmma.fence.sync.aligned;" ::: "memory");
    UNROLL for (int i = 0; i < BLOCKS * TILE_K / MMA_K; ++i) {
      const int block = i % BLOCKS, p = i / BLOCKS * MMA_K;
      WGMMA(KIND, MODIFIERS, sums[block],
            Advanced(BoxDescriptor(b, B_ALONG_K, p),
                     block * CONSUMERS * BOX_BYTES),
            BoxDescriptor(a, A_ALONG_K, p), true);
    }
    // This stage's products run on while the last one's are waited for.
    __asm__ volatile(
        "//@wgmma.commit_group.sync.aligned;\n"
        "//@wgmma.wait_group.sync.aligned 1;" ::
            : "memory");
    if (step > 0) ConsumerRelease(*pipeline, pipeline->turn - 1);
  }
  UNROLL for (int block = 0; block < BLOCKS; ++block) {
    __asm__ volatile("//@wgmma.wait_group.sync.aligned 0;"
                     : ALL_REGISTERS(sums[block])::"memory");
  }
  if (steps > 0) ConsumerRelease(*pipeline, pipeline->turn - 1);
  UNROLL for (int i = 0; i < BLOCKS * ACCUMULATORS; ++i) {
    total[i] = FromAccumulator(sums[i / ACCUMULATORS][i % ACCUMULATORS]);
  }
}

#endif

// Three warpgroups start with 168 registers for each work-item. For a large
// tile, the producer's hands most of its own to the consumers.
#define SET_REGISTERS(change, count) \
  if (TILE_M * TILE_N > 128 * 128)   \
  __asm__ volatile("//@setmaxnreg." change ".sync.aligned.u32 " #count ";")

kernel GROUP_SIZE(PRODUCER + 128) void GemmNarrow(GEMM_PARAMETERS) {
  local uchar buffers[STAGES * STAGE_BYTES] ALIGNED(1024);
  local TensorMap drafts[MAPS] ALIGNED(128);
  local ulong barriers[2 * STAGES];
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  Pipeline pipeline = OpenPipeline(buffers, barriers);

  if (get_local_id(0) >= PRODUCER) {
    SET_REGISTERS("dec", 40);
    if (get_local_id(0) >= PRODUCER + 32) return;
    const global TensorMap* maps = DescribeOperands(gemm, drafts);
    if (get_local_id(0) > PRODUCER) return;
    AcquireMaps(maps);
    FOR_EACH_TASK (t) {
      CopyTask(layout, FindTask(gemm, t, TILE_K), maps, &pipeline);
    }
    return;
  }
  SET_REGISTERS("inc", 232);
  FOR_EACH_TASK (t) {
    const Task task = FindTask(gemm, t, TILE_K);
    if (t == get_group_id(0)) PrefetchTask(layout, task);
    float accumulators[BLOCKS * ACCUMULATORS];
    MultiplyTask(task, &pipeline, accumulators);
    if (!task.is_needed) continue;
    // The blocks take turns in the same registers, which keeps the code small.
    NO_UNROLL for (int block = 0; block < BLOCKS; ++block) {
      const int strip = block * CONSUMER_WARPS + get_local_id(0) / 32;
      StoreStrip(task.output, 0, strip * STRIP_ROWS, accumulators,
                 ACCUMULATORS);
      UNROLL for (int i = ACCUMULATORS; i < BLOCKS * ACCUMULATORS; ++i) {
        accumulators[i - ACCUMULATORS] = accumulators[i];
      }
    }
  }
}
