// Swaps rows by a list of pivots. A work-group has a run of columns, and goes
// through them STRIP at a time.

#include "clblast/kernels/common/share.cl"

typedef struct {
  const global int* pivots;
  long stride;
  long count;
  long first;  // The row of the first pivot.
  Flag backwards;
} Swaps;

// The two rows of the swap that comes `step`-th. They are equal if it is none.
INLINE int2 SwapAt(Swaps swaps, long step, long rows) {
  if (step >= swaps.count) return (int2)(-1, -1);
  const long i = swaps.backwards ? swaps.count - 1 - step : step;
  const int row = swaps.first + i, pivot = swaps.pivots[i * swaps.stride];
  return (int2)(row, pivot >= 1 && pivot <= rows ? pivot - 1 : row);
}

#if WORK_ITEMS == 1

INLINE void SwapInStrip(Matrix strip, Swaps swaps) {
  NO_UNROLL for (long step = 0; step < swaps.count; ++step) {
    const int2 swap = SwapAt(swaps, step, strip.rows);
    if (swap.x == swap.y) continue;
    global Element* x = Address(strip, swap.x, 0);
    global Element* y = Address(strip, swap.y, 0);
    for (long c = 0; c < strip.columns; ++c) {
      const Element displaced = x[c * strip.column_stride];
      x[c * strip.column_stride] = y[c * strip.column_stride];
      y[c * strip.column_stride] = displaced;
    }
  }
}

INLINE void SwapAll(Matrix a, Swaps swaps, local int2* shared) {
  if (a.column_stride == 1) {  // Whole rows move in vectors.
    a.column_stride = 1;
    SwapInStrip(a, swaps);
    return;
  }
  NO_UNROLL for (long column = 0; column < a.columns; column += STRIP) {
    SwapInStrip(Block(a, 0, column, a.rows, STRIP), swaps);
  }
}

#else

// A swap after a swap would wait for memory each time. So a work-group takes a
// swap for each work-item, finds where their rows end up, and moves all at
// once.

// Of the two rows of this work-item's swap: the rows whose values they get. It
// is the row itself if that is for another work-item to move.
INLINE int2 FindSources(const local int2* shared, int count) {
  const int id = LocalId();
  const int2 own = shared[id];
  int2 sources = own;
  bool moves_pivot = true;
  for (int step = count - 1; step >= 0; --step) {
    const int2 swap = shared[step];
    sources = sources == swap.x   ? swap.yy
              : sources == swap.y ? swap.xx
                                  : sources;
    if (own.y == swap.x || (own.y == swap.y && step > id)) moves_pivot = false;
  }
  return (int2)(sources.x, moves_pivot ? sources.y : own.y);
}

INLINE void MoveRows(Matrix strip, int2 from, int2 to) {
  Element x[STRIP], y[STRIP];
  UNROLL for (int c = 0; c < STRIP; ++c) {
    const bool exists = c < strip.columns;
    x[c] = exists && from.x != to.x ? *Address(strip, from.x, c) : ZERO;
    y[c] = exists && from.y != to.y ? *Address(strip, from.y, c) : ZERO;
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  UNROLL for (int c = 0; c < STRIP; ++c) {
    const bool exists = c < strip.columns;
    if (exists && from.x != to.x) *Address(strip, to.x, c) = x[c];
    if (exists && from.y != to.y) *Address(strip, to.y, c) = y[c];
  }
}

INLINE void SwapAll(Matrix a, Swaps swaps, local int2* shared) {
  NO_UNROLL for (long step = 0; step < swaps.count; step += WORK_ITEMS) {
    const int2 own = SwapAt(swaps, step + LocalId(), a.rows);
    shared[LocalId()] = own;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    const int2 sources =
        FindSources(shared, MIN(swaps.count - step, WORK_ITEMS));
    barrier(CLK_LOCAL_MEM_FENCE);
    NO_UNROLL for (long column = 0; column < a.columns; column += STRIP) {
      MoveRows(Block(a, 0, column, a.rows, STRIP), sources, own);
    }
  }
}

#endif

kernel GROUP_SIZE(WORK_ITEMS) void SwapRows(global Element* a_buffer,
                                            MatrixLayout a_layout,
                                            const global int* pivots,
                                            MatrixLayout pivots_layout,
                                            long first, long backwards,
                                            long columns_per_group) {
  local int2 shared[WORK_ITEMS];
  const Share share = ShareOf(a_layout, columns_per_group, get_group_id(0));
  const Swaps swaps = {pivots + OffsetOf(pivots_layout, 0, share.entry),
                       pivots_layout.row_stride, pivots_layout.rows, first,
                       backwards};
  SwapAll(Block(OpenMatrix(a_buffer, a_layout, 0, share.entry), 0, share.column,
                a_layout.rows, columns_per_group),
          swaps, shared);
}
