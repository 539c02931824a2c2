// Types of one and two bytes on Hopper's tensor cores. TMA reads the operands
// where they are, and supplies zeros beyond their edges. The rows of wgmma run
// along n, so that a lane holds neighbours in a column of C.
//
// A_ALONG_K, B_ALONG_K  1 if the operand's neighbours in memory run along k,
//                       as those of one byte must

#include "clblast/kernels/gemm/accumulator.cl"

#define CONSUMERS (TILE_N / 64)
#define LINE_BYTES 128
#define STAGE_BYTES ((TILE_M + TILE_N) * LINE_BYTES)
#define STAGES MIN(8, 216 * 1024 / STAGE_BYTES)
#define TRANSPOSED 1
// FP8 needs registers for a second set of sums, and so takes a tile in parts.
#if IS_FP8(INPUT) && TILE_M > 128
#define WGMMA_N 128
#else
#define WGMMA_N TILE_M
#endif

#include "clblast/kernels/gemm/hopper/pipeline.cl"
#include "clblast/kernels/gemm/matrix_core/nvidia_accumulators.cl"

#define TILE_K (LINE_BYTES / (int)sizeof(Element))
#define ACCUMULATORS (TILE_M / 2)

// TMA copies boxes of 64 lines. A stage has those of A, then those of B.
#define BOX 64
#define BOX_BYTES (BOX * LINE_BYTES)
#define A_BYTES (TILE_M / BOX * BOX_BYTES)

// TMA takes longer to supply zeros than to copy. So rows that an operand lacks
// are left out where that is simple: what stays in their place spoils only sums
// that are not stored.
INLINE uint BoxLines(MatrixLayout layout, bool along_k) {
  return along_k ? min(layout.rows, (long)BOX) : BOX;
}

// What TMA knows of an operand.
typedef struct {
  ulong opaque[16];
} TensorMap;

#define SET_FIELD(field, type, value)                           \
  "//@tensormap.replace.tile." field ".shared::cta.b1024." type \
  " [%0], " value                                               \
  ";"                                                           \
  "\n"

// OpenCL has no call that makes a tensor map, so a kernel fills in a zeroed
// one.
INLINE void Describe(local TensorMap* map, const global Element* buffer,
                     MatrixLayout layout, bool along_k, uint batch) {
  const uint inner = along_k ? layout.columns : layout.rows;
  const uint outer = along_k ? layout.rows : layout.columns;
  const ulong stride = along_k ? layout.row_stride : layout.column_stride;
  const bool is_shared = layout.batch_stride == 0;
  for (int i = 0; i < 16; ++i) map->opaque[i] = 0;
  // clang-format off
  __asm__ volatile(
      SET_FIELD("global_address", "b64", "%1")
      SET_FIELD("rank", "b32", "2")  // One less than the dimensions.
      SET_FIELD("global_dim", "b32", "0, %2")
      SET_FIELD("global_dim", "b32", "1, %3")
      SET_FIELD("global_dim", "b32", "2, %4")
      SET_FIELD("global_stride", "b64", "0, %5")
      SET_FIELD("global_stride", "b64", "1, %6")
      SET_FIELD("box_dim", "b32", "0, %7")
      SET_FIELD("box_dim", "b32", "1, %9")
      SET_FIELD("box_dim", "b32", "2, 1")
      SET_FIELD("element_stride", "b32", "0, 1")
      SET_FIELD("element_stride", "b32", "1, 1")
      SET_FIELD("element_stride", "b32", "2, 1")
      SET_FIELD("elemtype", "b32", "%8")
      SET_FIELD("interleave_layout", "b32", "0")
      SET_FIELD("swizzle_mode", "b32", "3")  // 128 bytes
      SET_FIELD("fill_mode", "b32", "0")  // Zeros
      ::"r"((uint)(ulong)map), "l"(buffer + layout.offset), "r"(inner), "r"(outer),
        "r"(is_shared ? 1 : batch), "l"(sizeof(Element) * stride),
        "l"(sizeof(Element) * (is_shared ? stride : layout.batch_stride)),
        "n"(TILE_K), "n"(sizeof(Element) == 1 ? 0 : 6),  // u8 or f16
        "r"(BoxLines(layout, along_k))
      : "memory");
  // clang-format on
}

// Some versions of ptxas flush the cache of descriptors only at a wait for bulk
// copies. Without that, TMA could still see the maps of an earlier call.
INLINE void AcquireMaps(const global TensorMap* maps) {
  __asm__ volatile(
      "//@fence.proxy.tensormap::generic.acquire.gpu [%0], 128;\n"
      "//@fence.proxy.tensormap::generic.acquire.gpu [%1], 128;\n"
      "//@cp.async.bulk.commit_group;\n"
      "//@cp.async.bulk.wait_group.read 0;" ::"l"(maps),
      "l"(maps + 1)
      : "memory");
}

// Each work-group has its own two maps, which spares a launch to make them. The
// producer's warp calls this, and drafts them where it waits least for memory.
INLINE const global TensorMap* DescribeOperands(Gemm gemm,
                                                local TensorMap drafts[2]) {
  const GemmLayout layout = gemm.layout;
  global TensorMap* maps =
      (global TensorMap*)(gemm.scratch + layout.workspace) +
      2 * get_group_id(0);
  if (get_local_id(0) == PRODUCER) {
    const uint batch =
        (uint)layout.tasks /
        (uint)(layout.row_tiles * layout.column_tiles * layout.splits);
    Describe(drafts, gemm.a, layout.a, A_ALONG_K, batch);
    Describe(drafts + 1, gemm.b, layout.b, B_ALONG_K, batch);
  }
  __asm__ volatile("bar.warp.sync -1;" ::: "memory");
  const uint lane = get_local_id(0) % 32;
  ((global ulong*)maps)[lane] = ((const local ulong*)drafts)[lane];
  __asm__ volatile(
      "//@fence.proxy.tensormap::generic.release.gpu;\n"
      "bar.warp.sync -1;" ::
          : "memory");
  return maps;
}

// What only one task reads should leave the cache to the other operand.
INLINE ulong CachePolicy(bool is_read_once) {
  ulong first, normal;
  __asm__("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(first));
  __asm__("createpolicy.fractional.L2::evict_normal.b64 %0;" : "=l"(normal));
  return is_read_once ? first : normal;
}

// The part of an operand that a task reads.
typedef struct {
  const global TensorMap* map;
  ulong policy;
  int first_row;
  int boxes;
  int entry;
  int bytes;  // Of each stage.
} Source;

INLINE Source SourceOf(const global TensorMap* map, MatrixLayout layout,
                       bool along_k, Matrix tile, int first_row, int entry,
                       int readers) {
  const int boxes = CEIL_DIV((int)tile.rows, BOX);
  // Among a batch's entries, which a lone matrix also is.
  const bool is_shared = layout.batch_stride == 0;
  const Source source = {
      map,
      CachePolicy(readers == 1 && (!is_shared || entry == 0)),
      first_row,
      boxes,
      is_shared ? 0 : entry,
      boxes * BoxLines(layout, along_k) * LINE_BYTES};
  return source;
}

INLINE void CopyBoxes(uint to, Source source, bool along_k, int most, int p,
                      uint full) {
  UNROLL for (int box = 0; box < most; ++box) {
    if (box >= source.boxes) continue;
    const int row = source.first_row + box * BOX;
    __asm__ volatile(
        "cp.async.bulk.tensor.3d.shared::cluster.global.tile"
        ".mbarrier::complete_tx::bytes.L2::cache_hint"
        " [%0], [%1, {%2, %3, %4}], [%5], %6;" ::"r"(to + box * BOX_BYTES),
        "l"(source.map), "r"(along_k ? p : row), "r"(along_k ? row : p),
        "r"(source.entry), "r"(full), "l"(source.policy)
        : "memory");
  }
}

INLINE void CopyTask(GemmLayout layout, Task task, const global TensorMap* maps,
                     Pipeline* pipeline) {
  const Source a = SourceOf(maps, layout.a, A_ALONG_K, task.a, task.row,
                            task.entry, layout.column_tiles);
  const Source b = SourceOf(maps + 1, layout.b, B_ALONG_K, task.b, task.column,
                            task.entry, layout.row_tiles);
  for (int p = task.depth.begin; p < task.depth.end;
       p += TILE_K, ++pipeline->turn) {
    const uint full = ProducerAcquire(*pipeline, a.bytes + b.bytes);
    const uint stage = StageAddress(*pipeline);
    CopyBoxes(stage, a, A_ALONG_K, TILE_M / BOX, p, full);
    CopyBoxes(stage + A_BYTES, b, B_ALONG_K, TILE_N / BOX, p, full);
  }
}

// An instruction takes 32 bytes along k.
#define MMA_K (32 / (int)sizeof(Element))

// Those from step p on, in swizzled boxes.
INLINE ulong BoxDescriptor(uint address, bool along_k, int p) {
  return Descriptor(address, along_k ? 16 : BOX_BYTES, 8 * LINE_BYTES, true) +
         p * (along_k ? (int)sizeof(Element) : LINE_BYTES) / 16;
}

#define TYPES PTX_TYPE(INPUT) PTX_TYPE(INPUT)

// This warpgroup's 64 rows of B's transpose.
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
                         float total[ACCUMULATORS]) {
  Accumulator sums[ACCUMULATORS];
  UNROLL for (int i = 0; i < ACCUMULATORS; ++i) sums[i] = 0;
  __asm__ volatile("//@wgmma.fence.sync.aligned;"
                   : ALL_REGISTERS(sums)::"memory");
  const int steps = CEIL_DIV(task.depth.end - task.depth.begin, TILE_K);
  for (int step = 0; step < steps; ++step, ++pipeline->turn) {
    const uint a = StageAddress(*pipeline);
    const uint b = StagedB(a);
    ConsumerWait(*pipeline);
    __asm__ volatile("//@wgmma.fence.sync.aligned;" ::: "memory");
    UNROLL for (int p = 0; p < TILE_K; p += MMA_K) {
      WGMMA(KIND, MODIFIERS, sums, BoxDescriptor(b, B_ALONG_K, p),
            BoxDescriptor(a, A_ALONG_K, p), true);
    }
    // This stage's products run on while the last one's are waited for.
    __asm__ volatile(
        "//@wgmma.commit_group.sync.aligned;\n"
        "//@wgmma.wait_group.sync.aligned 1;" ::
            : "memory");
    if (step > 0) ConsumerRelease(*pipeline, pipeline->turn - 1);
  }
  __asm__ volatile("//@wgmma.wait_group.sync.aligned 0;"
                   : ALL_REGISTERS(sums)::"memory");
  if (steps > 0) ConsumerRelease(*pipeline, pipeline->turn - 1);
  UNROLL for (int i = 0; i < ACCUMULATORS; ++i) {
    total[i] = FromAccumulator(sums[i]);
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
  local TensorMap drafts[2] ALIGNED(128);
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
    float accumulators[ACCUMULATORS];
    MultiplyTask(task, &pipeline, accumulators);
    if (!task.is_needed) continue;
    StoreStrip(task.output, 0, get_local_id(0) / 32 * STRIP_ROWS, accumulators,
               ACCUMULATORS);
  }
}
