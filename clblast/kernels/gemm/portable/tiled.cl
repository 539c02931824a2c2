// How tiled_loop.cl brings an operand to local memory if it is, or has been
// made, column-major, aligned, and padded with zeros to whole tiles. Nothing is
// checked, and it moves in the widest pieces.

#include "clblast/kernels/gemm/task.cl"
#include "clblast/kernels/product/whole_tile.cl"

#if TILE_M % 4 == 0 && TILE_N % 4 == 0 && !(DOUBLE && COMPLEX)
#define PIECE (4 / PARTS)
typedef PASTE(REAL, 4) Piece;
#else
#define PIECE 1
typedef Value Piece;
#endif

#define LINE(width) (width)
#define PIECES(width) ((width) / PIECE * TILE_K)
#define PIECES_PER_ITEM(width) CEIL_DIV(PIECES(width), WORK_ITEMS)
#define SHARE PIECES_PER_ITEM(MAX(TILE_M, TILE_N))

typedef struct {
  const global Element* from;  // The next turn's corner.
  long column_stride;
} Feed;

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

// For an operand that is not staged: `count` neighbours, from a multiple of
// that on.
INLINE void LoadRun(const global Element* from, int count, Value* values) {
  UNROLL for (int v = 0; v < MAX(VECTOR_M, VECTOR_N); ++v) {
    if (v >= count) continue;
#if PIECE > 1
    if (count % PIECE == 0) {
      const Piece piece = LoadPiece(from + v / PIECE * PIECE);
      const PASTE(REAL, 2) pair = v * PARTS % 4 < 2 ? piece.lo : piece.hi;
      values[v] = FromParts(COMPLEX || v % 2 == 0 ? pair.x : pair.y, pair.y);
      continue;
    }
#endif
    values[v] = Load(from + v);
  }
}

// Whether this work-item has an i-th piece.
INLINE bool HasPiece(int i, int width) {
  return i < PIECES_PER_ITEM(width) &&
         (PIECES(width) % WORK_ITEMS == 0 ||
          LocalId() + i * WORK_ITEMS < PIECES(width));
}

INLINE Feed Fetch(Feed feed, int width, Piece* share) {
  UNROLL for (int i = 0; i < SHARE; ++i) {
    const uint piece = LocalId() + i * WORK_ITEMS;
    if (!HasPiece(i, width)) continue;
    share[i] = LoadPiece(feed.from + piece % (width / PIECE) * PIECE +
                         piece / (width / PIECE) * feed.column_stride);
  }
  feed.from += TILE_K * feed.column_stride;
  return feed;
}

INLINE Feed FetchFirst(Matrix operand, Range depth, int width, Piece* share) {
  const Feed feed = {Address(operand, 0, depth.begin), operand.column_stride};
  return Fetch(feed, width, share);
}

INLINE void Stage(Feed feed, int width, const Piece* share, local Value* to) {
  UNROLL for (int i = 0; i < SHARE; ++i) {
    const int piece = LocalId() + i * WORK_ITEMS;
    if (HasPiece(i, width)) ((local Piece*)to)[piece] = share[i];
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

// An operand may not be staged, so this needs no local memory.
INLINE void StoreTile(Output output, bool is_needed,
                      Value accumulators[ITEM_COLUMNS][ITEM_ROWS],
                      local Value* work) {
  if (!is_needed) return;
  const int2 item = ItemPosition();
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

#include "clblast/kernels/gemm/portable/tiled_loop.cl"
