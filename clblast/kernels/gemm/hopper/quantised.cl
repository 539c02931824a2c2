// Quantised weights by tokens of 16 bits, on Hopper's tensor cores. Each warp
// copies the bytes of its own 16 rows of A, and decodes them straight into the
// registers that wgmma takes, while the last products run. B comes from
// permuted.cl, and the first work-item is also the pipeline's producer.

#define CONSUMERS 2
#define TILE_M (64 * CONSUMERS)
#define WGMMA_N TILE_N
#define TRANSPOSED 0
#define STAGE_DEPTH 256
#define COPIERS 32
#define COPIER (LocalId() % 32)
#define STAGED_ROWS 16
#define A_STAGES 2
// With fewer columns, a second work-group keeps the compute unit busy.
#define TAKES_TURNS (TILE_N >= 128)
// Of B. Few columns would otherwise spend much of their time at barriers.
#define SLICES_IN_STAGE (TILE_N <= 64 ? 2 : 1)
#define STAGE_BYTES (SLICES_IN_STAGE * SLICE_BYTES)
#define STAGES 4
// The producer leaves a stage spare, so that it seldom waits for other warps.
#define STAGES_AHEAD (STAGES - 2)

#include "clblast/kernels/gemm/hopper/permuted.cl"
#include "clblast/kernels/gemm/hopper/pipeline.cl"
#include "clblast/kernels/gemm/matrix_core/nvidia_accumulators.cl"
#include "clblast/kernels/gemm/matrix_core/nvidia_copies.cl"
// After the copies.
#include "clblast/kernels/gemm/encoded_stage.cl"

#define ACCUMULATORS (TILE_N / 2)

// The task with this warp's rows alone, or with the last if it has none.
INLINE Task RowsOfWarp(Task task) {
  const long first = min((long)LocalId() / 32 * STAGED_ROWS, task.a.rows - 1);
  task.encoded_a.data = RowAt(task.encoded_a, first, 0);
  task.a.rows -= first;
  return task;
}

INLINE void CopyA(Task task, int p, local EncodedStage* stage) {
  HeldEncoded nothing;
  if (p < task.depth.end) CopyEncoded(task, p, stage, &nothing);
  CommitStage();
}

// A task's part of the permuted B.
typedef struct {
  const global uchar* bytes;
  long stages;
} Tokens;

// The stage that is so many turns ahead, if there is one.
INLINE void CopyB(Tokens b, Pipeline pipeline, uint ahead) {
  pipeline.turn += ahead;
  if (LocalId() == 0 && pipeline.turn < (uint)b.stages) {
    const uint full = ProducerAcquire(pipeline, STAGE_BYTES);
    CopyBytes(StageAddress(pipeline),
              b.bytes + (ulong)pipeline.turn * STAGE_BYTES, STAGE_BYTES, full);
  }
  SyncWarp();
}

DEFINE_TO_PAIR(ToElements, INPUT)

// One instruction's registers, from four steps of a lane's two rows.
INLINE uint4 ToFragment(float4 upper, float4 lower) {
  uint x = ToElements(upper.x, upper.y), y = ToElements(lower.x, lower.y),
       z = ToElements(upper.z, upper.w), w = ToElements(lower.z, lower.w);
  // Keeps this work ahead of the fence that must follow it.
  __asm__ volatile("" : "+r"(x), "+r"(y), "+r"(z), "+r"(w));
  return (uint4)(x, y, z, w);
}

// Starts the products of a run of each of a lane's rows by the slice at `b`,
// and waits for those of the slice before.
INLINE void MultiplySlice(float16 upper, float16 lower, uint b, bool is_first,
                          bool is_last, float sums[ACCUMULATORS]) {
  const uint4 a[4] = {ToFragment(upper.s0123, lower.s0123),
                      ToFragment(upper.s4567, lower.s4567),
                      ToFragment(upper.s89ab, lower.s89ab),
                      ToFragment(upper.scdef, lower.scdef)};
  if (TAKES_TURNS) WaitForTensorCores(LocalId() / 128, is_first);
  __asm__ volatile("//@wgmma.fence.sync.aligned;" ::: "memory");
  UNROLL for (int i = 0; i < 4; ++i) {
    __asm__ volatile(
        WGMMA_TEXT("k16.f32" PTX_TYPE(INPUT) PTX_TYPE(INPUT), ", 1, 1, 0",
                   "{%[x], %[y], %[z], %[w]}")
        : ALL_REGISTERS(sums)
        : [x] "r"(a[i].x), [y] "r"(a[i].y), [z] "r"(a[i].z), [w] "r"(a[i].w),
          [second] "l"(Descriptor(b, 128, 256, false) + i * SLICE_BYTES / 64),
          [add] "r"(1));
  }
  __asm__ volatile("//@wgmma.commit_group.sync.aligned;");
  if (TAKES_TURNS) PassTensorCoresOn(LocalId() / 128, is_last);
  __asm__ volatile("//@wgmma.wait_group.sync.aligned 1;" ::: "memory");
}

// The steps from p on, which `a` has.
INLINE void MultiplyStage(Task task, int p, const local EncodedStage* a,
                          Tokens b, Pipeline* pipeline,
                          float sums[ACCUMULATORS]) {
  const local uchar* upper = StagedLine(task, a, COPIER / 4, p);
  const local uchar* lower = StagedLine(task, a, COPIER / 4 + 8, p);
  UNROLL for (int slice = 0; slice < SLICES; ++slice) {
    const uint pair = PairOfLane(slice, COPIER % 4);
    const int place = slice % SLICES_IN_STAGE;
    if (place == 0) ConsumerWait(*pipeline);
    MultiplySlice(DecodeOfPair(upper, pair, slice % 2),
                  DecodeOfPair(lower, pair, slice % 2),
                  StageAddress(*pipeline) + place * SLICE_BYTES,
                  slice == 0 && p == task.depth.begin,
                  slice == SLICES - 1 && p + STAGE_DEPTH >= task.depth.end,
                  sums);
    if (place == 0) {
      if (pipeline->turn > 0) ConsumerRelease(*pipeline, pipeline->turn - 1);
      CopyB(b, *pipeline, STAGES_AHEAD);
    }
    if (place == SLICES_IN_STAGE - 1) ++pipeline->turn;
  }
}

kernel GROUP_SIZE(2 * TILE_M) void GemmQuantised(GEMM_PARAMETERS) {
  local EncodedStage weights[CONSUMER_WARPS][A_STAGES];
  local uchar buffers[STAGES * STAGE_BYTES] ALIGNED(128);
  local ulong barriers[2 * STAGES];
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const Task task = RowsOfWarp(FindTask(gemm, get_group_id(0), STAGE_DEPTH));
  if (!task.is_needed) return;
  const int begin = task.depth.begin, end = task.depth.end;
  local EncodedStage* a = weights[LocalId() / 32];
  UNROLL for (int s = 0; s < A_STAGES - 1; ++s) {
    CopyA(task, begin + s * STAGE_DEPTH, a + s);
  }
  Pipeline pipeline = OpenPipeline(buffers, barriers);
  const Tokens b = {
      SliceAt(gemm, task.entry, task.column / TILE_N, begin),
      CEIL_DIV(end - begin, STAGE_DEPTH) * (SLICES / SLICES_IN_STAGE)};
  UNROLL for (int s = 0; s < STAGES_AHEAD; ++s) CopyB(b, pipeline, s);

  float sums[ACCUMULATORS];
  UNROLL for (int i = 0; i < ACCUMULATORS; ++i) sums[i] = 0;
  __asm__ volatile("//@wgmma.fence.sync.aligned;"
                   : ALL_REGISTERS(sums)::"memory");
  uint turn = 0;
  NO_UNROLL for (int p = begin; p < end; p += STAGE_DEPTH, ++turn) {
    CopyA(task, p + (A_STAGES - 1) * STAGE_DEPTH,
          a + (turn + A_STAGES - 1) % A_STAGES);
    WAIT_FOR_OWN_COPIES(A_STAGES - 1);
    SyncWarp();
    MultiplyStage(task, p, a + turn % A_STAGES, b, &pipeline, sums);
    SyncWarp();
  }
  __asm__ volatile("//@wgmma.wait_group.sync.aligned 0;"
                   : ALL_REGISTERS(sums)::"memory");
  StoreStrip(task.output, LocalId() / 32 * STRIP_ROWS, 0, sums, ACCUMULATORS);
}
