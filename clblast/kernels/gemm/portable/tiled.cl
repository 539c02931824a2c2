// The portable GEMM for large problems. A and B's transpose are, or have been
// made, column-major, aligned, and padded with zeros to whole tiles, so the
// main loop checks nothing. It takes TILE_K steps of k at a time, and fetches
// the next ones to registers meanwhile.
//
// STAGE_A, STAGE_B  1 to share the operand through local memory
// BUFFERS           2 to alternate between two copies, which saves a barrier

#include "clblast/kernels/gemm/task.cl"
#include "clblast/kernels/product/whole_tile.cl"

// The unit in which operands move to local memory.
#if TILE_M % 4 == 0 && TILE_N % 4 == 0 && !(DOUBLE && COMPLEX)
#define PIECE (4 / PARTS)
typedef PASTE(REAL, 4) Piece;
#else
#define PIECE 1
typedef Value Piece;
#endif

#define PIECES(width) ((width) / PIECE * TILE_K)
#define PIECES_PER_ITEM(width) CEIL_DIV(PIECES(width), WORK_ITEMS)

INLINE Piece LoadPiece(const global Element* from) {
#if CONVERTS && PIECE > 1
  const PASTE(ELEMENT, 4) four = *(const global PASTE(ELEMENT, 4)*)from;
  return (Piece)(ToValue(four.x), ToValue(four.y), ToValue(four.z),
                 ToValue(four.w));
#elif CONVERTS
  return Load(from);
#else
  return *(const global Piece*)from;
#endif
}

INLINE bool IsPiece(int piece, int width) {
  return PIECES(width) % WORK_ITEMS == 0 || piece < PIECES(width);
}

// Loads this work-item's share of TILE_K columns of `width` rows.
INLINE void Fetch(const global Element* from, long stride, int width,
                  Piece* share) {
  UNROLL for (int i = 0; i < PIECES_PER_ITEM(width); ++i) {
    const uint piece = LocalId() + i * WORK_ITEMS;
    if (!IsPiece(piece, width)) continue;
    share[i] = LoadPiece(from + piece % (width / PIECE) * PIECE +
                         piece / (width / PIECE) * stride);
  }
}

INLINE void Stage(const Piece* share, int width, local Value* to) {
  UNROLL for (int i = 0; i < PIECES_PER_ITEM(width); ++i) {
    const int piece = LocalId() + i * WORK_ITEMS;
    if (IsPiece(piece, width)) ((local Piece*)to)[piece] = share[i];
  }
}

// Of this work-item's j-th column, the rows from its `first` on.
INLINE void StoreBatch(Output output, int2 item, int first, int j,
                       const Value column[ITEM_ROWS]) {
  int2 at[BATCH];
  Value sums[BATCH];
  UNROLL for (int e = 0; e < BATCH; ++e) {
    const int i = first + e;
    at[e] =
        (int2)(i < ITEM_ROWS ? TileRow(item, i) : TILE_M, TileColumn(item, j));
    sums[e] = column[MIN(i, ITEM_ROWS - 1)];
  }
  StoreResults(output, at, sums);
}

INLINE void StoreTile(Output output, int2 item,
                      Value accumulators[ITEM_COLUMNS][ITEM_ROWS]) {
  if (IsWholeAlignedTile(output)) {
    StoreWholeTile(output, accumulators);
    return;
  }
  // The columns take turns in the same registers, which keeps the code small.
  NO_UNROLL for (int j = 0; j < ITEM_COLUMNS; ++j) {
    UNROLL FOR_EACH(
        batch, CEIL_DIV(ITEM_ROWS, BATCH),
        StoreBatch(output, item, batch * BATCH, j, accumulators[0]));
    UNROLL for (int next = 1; next < ITEM_COLUMNS; ++next) {
      UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
        accumulators[next - 1][i] = accumulators[next][i];
      }
    }
  }
}

kernel GROUP_SIZE(WORK_ITEMS) void GemmTiled(GEMM_PARAMETERS) {
  local Value a_staged[BUFFERS][STAGE_A ? TILE_K * TILE_M : 1] ALIGNED(32);
  local Value b_staged[BUFFERS][STAGE_B ? TILE_K * TILE_N : 1] ALIGNED(32);
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const Task task = FindTask(gemm, get_group_id(0), TILE_K);
  const int2 item = ItemPosition();
  const long a_stride = task.a.column_stride;
  const long b_stride = task.b.column_stride;
  const global Element* a_next = task.a.data + task.depth.begin * a_stride;
  const global Element* b_next = task.b.data + task.depth.begin * b_stride;

  Value accumulators[ITEM_COLUMNS][ITEM_ROWS];
  Clear(accumulators);
  Piece a_share[PIECES_PER_ITEM(TILE_M)];
  Piece b_share[PIECES_PER_ITEM(TILE_N)];
  if (STAGE_A) Fetch(a_next, a_stride, TILE_M, a_share);
  if (STAGE_B) Fetch(b_next, b_stride, TILE_N, b_share);

  const int steps = CEIL_DIV(task.depth.end - task.depth.begin, TILE_K);
  for (int step = 0; step < steps; ++step) {
    const int buffer = step % BUFFERS;
    if (STAGE_A) Stage(a_share, TILE_M, a_staged[buffer]);
    if (STAGE_B) Stage(b_share, TILE_N, b_staged[buffer]);
    if (STAGE_A || STAGE_B) barrier(CLK_LOCAL_MEM_FENCE);

    const global Element* a_now = a_next;
    const global Element* b_now = b_next;
    a_next += TILE_K * a_stride;
    b_next += TILE_K * b_stride;
    if (step + 1 < steps) {
      if (STAGE_A) Fetch(a_next, a_stride, TILE_M, a_share);
      if (STAGE_B) Fetch(b_next, b_stride, TILE_N, b_share);
    }

#pragma unroll UNROLLED_K
    for (int p = 0; p < TILE_K; ++p) {
      Value a[ITEM_ROWS];
      Value b[ITEM_COLUMNS];
      if (STAGE_A) {
        ReadRows(a_staged[buffer] + p * TILE_M, item, a);
      } else {
        UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
          a[i] = Load(a_now + p * a_stride + TileRow(item, i));
        }
      }
      if (STAGE_B) {
        ReadColumns(b_staged[buffer] + p * TILE_N, item, b);
      } else {
        UNROLL for (int j = 0; j < ITEM_COLUMNS; ++j) {
          b[j] = Load(b_now + p * b_stride + TileColumn(item, j));
        }
      }
      AddOuterProduct(a, b, accumulators);
    }
    if (BUFFERS == 1 && (STAGE_A || STAGE_B)) barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (task.is_needed) StoreTile(task.output, item, accumulators);
}
