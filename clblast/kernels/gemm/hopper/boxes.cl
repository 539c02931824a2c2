// The producer's side of narrow.cl: describes the operands to TMA, and copies
// them to the pipeline's stages.

#include "clblast/kernels/gemm/hopper/pipeline.cl"

#define TILE_K (LINE_BYTES / (int)sizeof(Element))

// TMA copies boxes of 64 rows. A stage has those of A, then those of B.
#define BOX 64
#define BOX_BYTES (BOX * LINE_BYTES)

// TMA takes longer to supply zeros than to copy. So a tile's last box has only
// the rows that it needs: what stays in place of the others spoils only sums
// that are not stored. Its lines are whole multiples of 16 bytes.
INLINE int CopiedRows(MatrixLayout operand, bool along_k, int tile_rows) {
  const int rows = min(operand.rows, (long)tile_rows);
  return along_k ? rows : CEIL_DIV(rows, 8) * 8;
}

// Each operand has a map for its whole boxes, and then one for a short box.
#define MAPS 4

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
                     MatrixLayout layout, bool along_k, int box_rows,
                     uint batch) {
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
      SET_FIELD("box_dim", "b32", "1, %8")
      SET_FIELD("box_dim", "b32", "2, 1")
      SET_FIELD("element_stride", "b32", "0, 1")
      SET_FIELD("element_stride", "b32", "1, 1")
      SET_FIELD("element_stride", "b32", "2, 1")
      SET_FIELD("elemtype", "b32", "%9")
      SET_FIELD("interleave_layout", "b32", "0")
      SET_FIELD("swizzle_mode", "b32", "3")  // 128 bytes
      SET_FIELD("fill_mode", "b32", "0")  // Zeros
      ::"r"((uint)(ulong)map), "l"(buffer + layout.offset), "r"(inner), "r"(outer),
        "r"(is_shared ? 1 : batch), "l"(sizeof(Element) * stride),
        "l"(sizeof(Element) * (is_shared ? stride : layout.batch_stride)),
        "r"(along_k ? TILE_K : box_rows), "r"(along_k ? box_rows : TILE_K),
        "n"(sizeof(Element) == 1 ? 0 : 6)  // u8 or f16
      : "memory");
  // clang-format on
}

// Some versions of ptxas flush the cache of descriptors only at a wait for bulk
// copies. Without that, TMA could still see the maps of an earlier call.
INLINE void AcquireMaps(const global TensorMap* maps) {
  UNROLL for (int i = 0; i < MAPS; ++i) {
    const global TensorMap* map = maps + i;
    __asm__ volatile("//@fence.proxy.tensormap::generic.acquire.gpu [%0], 128;"
                     :
                     : "l"(map)
                     : "memory");
  }
  __asm__ volatile(
      "//@cp.async.bulk.commit_group;\n"
      "//@cp.async.bulk.wait_group.read 0;" ::
          : "memory");
}

// Each work-group has its own maps, which spares a launch to make them. The
// producer's warp calls this, and drafts them where it waits least for memory.
INLINE const global TensorMap* DescribeOperands(Gemm gemm,
                                                local TensorMap drafts[MAPS]) {
  const GemmLayout layout = gemm.layout;
  global TensorMap* maps =
      (global TensorMap*)(gemm.scratch + layout.workspace) +
      MAPS * get_group_id(0);
  const uint lane = get_local_id(0) % 32;
  if (lane < MAPS) {
    const uint batch =
        (uint)layout.tasks /
        (uint)(layout.row_tiles * layout.column_tiles * layout.splits);
    const bool is_a = lane < MAPS / 2;
    const bool along_k = is_a ? A_ALONG_K : B_ALONG_K;
    const MatrixLayout operand = is_a ? layout.a : layout.b;
    const int rows = CopiedRows(operand, along_k,
                                is_a ? layout.tile_rows : layout.tile_columns);
    Describe(drafts + lane, is_a ? gemm.a : gemm.b, operand, along_k,
             lane % 2 == 0 ? BOX : (rows - 1) % BOX + 1, batch);
  }
  SyncWarp();
  // Each lane moves 16 bytes of the four maps.
  ((global ulong2*)maps)[lane] = ((const local ulong2*)drafts)[lane];
  __asm__ volatile(
      "//@fence.proxy.tensormap::generic.release.gpu;\n"
      "bar.warp.sync -1;" ::
          : "memory");
  return maps;
}

// What only one task reads should leave the cache to the other operand.
INLINE ulong EvictFirst(void) {
  ulong policy;
  __asm__("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(policy));
  return policy;
}

// The part of an operand that a task reads.
typedef struct {
  const global TensorMap* maps;
  Flag is_read_once;
  int first_row;
  int rows;  // Those that are copied.
  int entry;
} Source;

INLINE Source SourceOf(const global TensorMap* maps, MatrixLayout layout,
                       bool along_k, int tile_rows, Matrix tile, int first_row,
                       int entry, int readers) {
  // Among a batch's entries, which a lone matrix also is.
  const bool is_shared = layout.batch_stride == 0;
  const Source source = {maps, readers == 1 && (!is_shared || entry == 0),
                         first_row,
                         min(CopiedRows(layout, along_k, tile_rows),
                             CEIL_DIV((int)tile.rows, BOX) * BOX),
                         is_shared ? 0 : entry};
  return source;
}

#define COPY_BOX(modifier, policy)                            \
  __asm__ volatile(                                           \
      "cp.async.bulk.tensor.3d.shared::cluster.global.tile"   \
      ".mbarrier::complete_tx::bytes" modifier                \
      " [%0], [%1, {%2, %3, %4}], [%5]" policy ";" ::"r"(at), \
      "l"(map), "r"(x), "r"(y), "r"(source.entry), "r"(full), \
      "l"(EvictFirst())                                       \
      : "memory")

INLINE void CopyBoxes(uint to, Source source, bool along_k, int most_rows,
                      int p, uint full) {
  UNROLL for (int i = 0; i < most_rows; i += BOX) {
    if (i >= source.rows) continue;
    const global TensorMap* map = source.maps + (source.rows < i + BOX);
    const int row = source.first_row + i;
    const uint at = to + i * LINE_BYTES;
    const int x = along_k ? p : row, y = along_k ? row : p;
    // Even a hint of the usual policy makes large products 2% slower.
    if (source.is_read_once) {
      COPY_BOX(".L2::cache_hint", ", %6");
    } else {
      COPY_BOX("", "");
    }
  }
}

INLINE void CopyTask(GemmLayout layout, Task task, const global TensorMap* maps,
                     Pipeline* pipeline) {
  const Source a = SourceOf(maps, layout.a, A_ALONG_K, layout.tile_rows, task.a,
                            task.row, task.entry, layout.column_tiles);
  const Source b =
      SourceOf(maps + MAPS / 2, layout.b, B_ALONG_K, layout.tile_columns,
               task.b, task.column, task.entry, layout.row_tiles);
  for (int p = task.depth.begin; p < task.depth.end;
       p += TILE_K, ++pipeline->turn) {
    // Memory is quicker if several lines of a row are asked for together.
    if (STAGES == 8 && pipeline->turn % 4 == 0) {
      WaitUntilEmpty(*pipeline, pipeline->turn + 3);
    }
    const uint full =
        ProducerAcquire(*pipeline, (a.rows + b.rows) * LINE_BYTES);
    const uint stage = StageAddress(*pipeline);
    CopyBoxes(stage, a, A_ALONG_K, TILE_M, p, full);
    CopyBoxes(stage + A_BYTES, b, B_ALONG_K, TILE_N, p, full);
  }
}

INLINE void PrefetchRows(Matrix operand, Range depth) {
  const int bytes =
      min(1024L, (depth.end - depth.begin) * (long)sizeof(Element) / 16 * 16);
  if (get_local_id(0) < operand.rows && bytes > 0) {
    __asm__ volatile(
        "cp.async.bulk.prefetch.L2.global.L2::cache_hint [%0], %1, %2;" ::"l"(
            Address(operand, get_local_id(0), depth.begin)),
        "r"(bytes), "l"(EvictFirst()));
  }
  SyncWarp();
}

// The consumers send for the start of an operand that is read only once, so
// that memory is busy while the producer makes the maps.
INLINE void PrefetchTask(GemmLayout layout, Task task) {
  if (A_ALONG_K && layout.column_tiles == 1) PrefetchRows(task.a, task.depth);
  if (B_ALONG_K && layout.row_tiles == 1) PrefetchRows(task.b, task.depth);
}
