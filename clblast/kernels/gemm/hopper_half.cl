// HGEMM on Hopper's tensor cores, summed in float. The copy engine reads the
// operands where they are, and supplies zeros beyond their edges. The rows of
// wgmma run along n, so that an item holds neighbours in a column of C.
//
// A_ALONG_K, B_ALONG_K  1 if the operand's neighbours in memory run along k

#define STAGE_BYTES 49152

#include "clblast/kernels/gemm/fragments.cl"
#include "clblast/kernels/gemm/hopper.cl"

#define TILE_ROWS 256
#define TILE_COLUMNS 128
#define DEPTH 64

// The engine copies boxes of 64 x 64. A stage has four of A, then two of B.
#define BOX 64
#define BOX_BYTES (BOX * BOX * 2)
#define A_BYTES (TILE_ROWS / BOX * BOX_BYTES)

// What the copy engine knows of an operand.
typedef struct {
  ulong opaque[16];
} TensorMap;

#define SET_FIELD(field, type, value)                                      \
  "//@tensormap.replace.tile." field ".global.b1024." type " [%0], " value \
  ";"                                                                      \
  "\n"

// OpenCL has no call that makes a tensor map, so a kernel fills in a zeroed
// one.
INLINE void Describe(global TensorMap* map, const global Element* buffer,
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
      SET_FIELD("box_dim", "b32", "0, 64")
      SET_FIELD("box_dim", "b32", "1, 64")
      SET_FIELD("box_dim", "b32", "2, 1")
      SET_FIELD("element_stride", "b32", "0, 1")
      SET_FIELD("element_stride", "b32", "1, 1")
      SET_FIELD("element_stride", "b32", "2, 1")
      SET_FIELD("elemtype", "b32", "6")  // f16
      SET_FIELD("interleave_layout", "b32", "0")
      SET_FIELD("swizzle_mode", "b32", "3")  // 128 bytes
      SET_FIELD("fill_mode", "b32", "0")  // Zeros
      ::"l"(map), "l"(buffer + layout.offset), "r"(inner), "r"(outer),
        "r"(is_shared ? 1 : batch), "l"(2 * stride),
        "l"(2 * (is_shared ? stride : layout.batch_stride))
      : "memory");
  // clang-format on
}

// Some versions of ptxas flush the cache of descriptors only at a wait for bulk
// copies. Without that, TMA could still see the map of an earlier call.
INLINE void AcquireMap(const global TensorMap* map) {
  __asm__ volatile(
      "//@fence.proxy.tensormap::generic.acquire.gpu [%0], 128;\n"
      "//@cp.async.bulk.commit_group;\n"
      "//@cp.async.bulk.wait_group.read 0;" ::"l"(map)
      : "memory");
}

// Each group has its own two maps, which spares a launch to make them.
INLINE const global TensorMap* DescribeOperands(Gemm gemm) {
  const GemmLayout layout = gemm.layout;
  global TensorMap* maps =
      (global TensorMap*)(gemm.scratch + layout.notes) + 2 * get_group_id(0);
  const uint batch =
      (uint)layout.tasks /
      (uint)(layout.row_tiles * layout.column_tiles * layout.slices);
  Describe(maps, gemm.a, layout.a, A_ALONG_K, batch);
  Describe(maps + 1, gemm.b, layout.b, B_ALONG_K, batch);
  __asm__ volatile("//@fence.proxy.tensormap::generic.release.gpu;" ::
                       : "memory");
  AcquireMap(maps);
  AcquireMap(maps + 1);
  return maps;
}

INLINE void CopyBoxes(uint to, const global TensorMap* map, bool along_k,
                      int first_row, int rows, int p, int item, uint filled) {
  UNROLL for (int box = 0; box < rows / BOX; ++box) {
    const int row = first_row + box * BOX;
    __asm__ volatile(
        "cp.async.bulk.tensor.3d.shared::cluster.global.tile"
        ".mbarrier::complete_tx::bytes [%0], [%1, {%2, %3, %4}], [%5];" ::"r"(
            to + box * BOX_BYTES),
        "l"(map), "r"(along_k ? p : row), "r"(along_k ? row : p), "r"(item),
        "r"(filled)
        : "memory");
  }
}

INLINE void CopyTask(Gemm gemm, Task task, const global TensorMap* maps,
                     Ring* ring) {
  const int a_item = gemm.layout.a.batch_stride == 0 ? 0 : task.item;
  const int b_item = gemm.layout.b.batch_stride == 0 ? 0 : task.item;
  for (int p = task.depth.begin; p < task.depth.end; p += DEPTH, ++ring->turn) {
    const uint filled = BeginFilling(*ring);
    const uint stage = StageAddress(*ring);
    CopyBoxes(stage, maps, A_ALONG_K, task.row, TILE_ROWS, p, a_item, filled);
    CopyBoxes(stage + A_BYTES, maps + 1, B_ALONG_K, task.column, TILE_COLUMNS,
              p, b_item, filled);
  }
}

// The 16 steps of k from p on, in swizzled boxes.
INLINE ulong BoxDescriptor(uint address, bool along_k, int p) {
  return Descriptor(address, along_k ? 16 : BOX_BYTES, 8 * BOX * 2, true) +
         p * (along_k ? 2 : 2 * BOX) / 16;
}

INLINE void MultiplyTask(Task task, Ring* ring, float sums[128]) {
  UNROLL for (int i = 0; i < 128; ++i) sums[i] = 0;
  __asm__ volatile("//@wgmma.fence.sync.aligned;"
                   : SUMS_64(sums, 0), SUMS_64(sums, 64)::"memory");
  const int steps = CEIL_DIV(task.depth.end - task.depth.begin, DEPTH);
  for (int step = 0; step < steps; ++step, ++ring->turn) {
    const uint a = StageAddress(*ring);
    const uint b = a + A_BYTES + get_local_id(0) / 128 * BOX_BYTES;
    WaitUntilFilled(*ring);
    __asm__ volatile("//@wgmma.fence.sync.aligned;" ::: "memory");
    UNROLL for (int p = 0; p < DEPTH; p += 16) {
      __asm__ volatile(
          "//@wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16"
          " {" OPERANDS_128 "}, %128, %129, 1, 1, 1, %130, %131;"
          : SUMS_64(sums, 0), SUMS_64(sums, 64)
          : "l"(BoxDescriptor(b, B_ALONG_K, p)),
            "l"(BoxDescriptor(a, A_ALONG_K, p)), "n"(!B_ALONG_K),
            "n"(!A_ALONG_K));
    }
    // This stage's products run on while the last one's are waited for.

    __asm__ volatile(
        "//@wgmma.commit_group.sync.aligned;\n"
        "//@wgmma.wait_group.sync.aligned 1;" ::
            : "memory");
    if (step > 0) ReleaseStage(*ring, ring->turn - 1);
  }
  __asm__ volatile("//@wgmma.wait_group.sync.aligned 0;"
                   : SUMS_64(sums, 0), SUMS_64(sums, 64)::"memory");
  if (steps > 0) ReleaseStage(*ring, ring->turn - 1);
}

kernel GROUP_SIZE(GROUP_ITEMS) void GemmHalf(GEMM_PARAMETERS) {
  local uchar buffers[STAGES * STAGE_BYTES] ALIGNED(1024);
  local ulong barriers[2 * STAGES];
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  Ring ring = OpenRing(buffers, barriers);

  if (get_local_id(0) >= COPYING_ITEM) {
    if (get_local_id(0) > COPYING_ITEM) return;
    const global TensorMap* maps = DescribeOperands(gemm);
    FOR_EACH_TASK (t) {
      CopyTask(gemm, FindTask(gemm, t, DEPTH), maps, &ring);
    }
    return;
  }
  FOR_EACH_TASK (t) {
    const Task task = FindTask(gemm, t, DEPTH);
    float sums[128];
    MultiplyTask(task, &ring, sums);
    if (!task.is_needed) continue;
    StoreStrip(task.output, 0, get_local_id(0) / 32 * STRIP_ROWS, sums, 128);
  }
}
