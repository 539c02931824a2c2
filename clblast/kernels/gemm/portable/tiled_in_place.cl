// How tiled_loop.cl brings a general operand to local memory from where it is.
// It moves by elements, so its alignment does not matter, and neighbouring
// work-items take neighbours in memory, whichever way those run.
//
// A turn has whole slabs of SLAB steps of k, and the work-group's size is a
// multiple of the tile's sides.

#define ROUNDS CEIL_DIV(TILE_N, BUFFERS* TILE_K)

#include "clblast/kernels/gemm/task.cl"
#include "clblast/kernels/product/shared_tile.cl"
#include "clblast/kernels/product/whole_tile.cl"

#define SLAB 8
typedef Element Piece;

// Padding spreads a transposing store over the banks.
#define LINE(width) ((width) + 4 / PARTS)
// A work-item's elements in a slab, and the most that it has in a turn.
#define IN_SLAB(width) ((width)*SLAB / WORK_ITEMS)
#define MAX_IN_SLAB IN_SLAB(MAX(TILE_M, TILE_N))
#define SHARE (MAX_IN_SLAB * TILE_K / SLAB)

typedef struct {
  const global Element* corner;  // Of the next slab.
  uint offsets[MAX_IN_SLAB];
  long column_stride;
  // In local memory, the elements are evenly spaced.
  int to;
  int to_pitch;
  Flag is_conjugated;
} Feed;

// The first turn takes what whole ones would leave over, and the last row
// stands in for those below it. So later turns check nothing.
INLINE Feed FetchFirst(Matrix operand, Range depth, int width, Piece* share) {
  const uint id = LocalId();
  const bool along_k = operand.row_stride != 1;
  // As rows, and steps of k.
  const uint2 first =
      along_k ? (uint2)(id / SLAB, id % SLAB) : (uint2)(id % width, id / width);
  const uint2 pitch =
      along_k ? (uint2)(WORK_ITEMS / SLAB, 0) : (uint2)(0, WORK_ITEMS / width);
  const int steps = (depth.end - depth.begin - 1) % TILE_K + 1;

  Feed feed;
  feed.corner = Address(operand, 0, depth.begin);
  feed.column_stride = operand.column_stride;
  feed.to = first.x + first.y * LINE(width);
  feed.to_pitch = pitch.x + pitch.y * LINE(width);
  feed.is_conjugated = Has(operand, kConjugated);
  UNROLL for (int e = 0; e < SHARE; ++e) {
    const int i = e % MAX_IN_SLAB;
    const int p = e / MAX_IN_SLAB * SLAB;
    const uint2 at = first + i * pitch;
    feed.offsets[i] =
        min(at.x, (uint)operand.rows - 1) * (uint)operand.row_stride +
        at.y * (uint)feed.column_stride;
    share[e] = i < IN_SLAB(width) && p + (int)at.y < steps
                   ? feed.corner[p * feed.column_stride + feed.offsets[i]]
                   : (Element)0;
  }
  feed.corner += steps * feed.column_stride;
  return feed;
}

INLINE Feed Fetch(Feed feed, int width, Piece* share) {
  UNROLL for (int slab = 0; slab < TILE_K / SLAB; ++slab) {
    UNROLL for (int i = 0; i < MAX_IN_SLAB; ++i) {
      if (i >= IN_SLAB(width)) continue;
      share[slab * MAX_IN_SLAB + i] = feed.corner[feed.offsets[i]];
    }
    feed.corner += SLAB * feed.column_stride;
  }
  return feed;
}

INLINE void Stage(Feed feed, int width, const Piece* share, local Value* to) {
  UNROLL for (int e = 0; e < SHARE; ++e) {
    const int i = e % MAX_IN_SLAB;
    const int p = e / MAX_IN_SLAB * SLAB;
    if (i >= IN_SLAB(width)) continue;
    to[feed.to + i * feed.to_pitch + p * LINE(width)] =
        ConjugateIf(feed.is_conjugated, ToValue(share[e]));
  }
}

INLINE void StoreTile(Output output, bool is_needed,
                      Value accumulators[ITEM_COLUMNS][ITEM_ROWS],
                      local Value* work) {
  const bool is_whole = IsWholeAlignedTile(output);
  if (is_needed && is_whole) StoreWholeTile(output, accumulators);
  StoreThroughLocal(output, is_needed && !is_whole, accumulators, work);
}

#include "clblast/kernels/gemm/portable/tiled_loop.cl"
