// LU of a panel's leaves in registers.
//
// A swap takes a row from anywhere to the top, but only one of the first WIDTH
// rows away from there. So all of a leaf's swaps are made at once, by a few
// work-items for each of those rows.

#include "clblast/kernels/common/divisor.cl"
#include "clblast/kernels/panel/pivot.cl"
#include "clblast/kernels/panel/registers.cl"

// This work-item's one of those rows, and its e-th column.
#define TOP_ROW (int)(LocalId() % WIDTH)
#define TOP_COLUMN(e) (int)(LocalId() / WIDTH + (e) * (WORK_ITEMS / WIDTH))
#define TOP_ELEMENTS(columns) CEIL_DIV((columns)*WIDTH, WORK_ITEMS)
// More of the leaf's at once would cost a small work-group many registers.
#define MOVED_COLUMNS MIN(WIDTH, 8 * WORK_ITEMS / WIDTH)

// Where the row that was at `row` is after a swap.
INLINE int Swapped(int row, int j, int pivot) {
  return row == j ? pivot : row == pivot ? j : row;
}

// The row that ends up at TOP_ROW, and where the one that was there does.
INLINE int2 TraceSwaps(const local int* pivots, int count) {
  int2 rows = TOP_ROW;
  for (int j = 0; j < count; ++j) {
    rows.x = Swapped(rows.x, count - 1 - j, pivots[count - 1 - j]);
    rows.y = Swapped(rows.y, j, pivots[j]);
  }
  return rows;
}

// The first place of this work-item's at which the first column has that size,
// or -1. Its first row is at `place`, and no other has moved.
INLINE int PlaceOfSize(Real size, int place, Value x[ROWS][WIDTH]) {
  uint first = SizeOf(x[0][0]) == size ? place : -1;
  UNROLL FOR_EACH(r, ROWS, {
    if (r > 0 && SizeOf(x[r][0]) == size) first = min(first, (uint)ROW(r));
  });
  return first;
}

INLINE void GiveUpRowIf(bool condition, Value* x, local Value* to) {
  if (!condition) return;
  UNROLL for (int c = 0; c < WIDTH; ++c) to[c] = x[c];
  x[0] = SPARE;
}

// Rows stay where they are until the end. Those that have been pivots, or are
// past the edge, are NaN, and so are never chosen.
kernel GROUP_SIZE(WORK_ITEMS) void FactorLeaf(PANEL_PARAMETERS(int),
                                              long column) {
  local Election elections[WIDTH];
  local int pivots[WIDTH];
  // Each row from its diagonal on. The padding is against conflicts of banks.
  local Value u[WIDTH][WIDTH + 4] ALIGNED(16);
  const long entry = get_group_id(0);
  const Matrix a = LeafAt(OpenPanel(a_buffer, a_layout, entry), column);
  const int columns = a.columns;
  first += column;

  OpenElections(elections, WIDTH);
  Value x[ROWS][WIDTH];
  UNROLL FOR_EACH(r, ROWS, LoadRow(OwnRows(a), OWN(r), x[r], WIDTH));
  UNROLL for (int r = 0; r < ROWS; ++r) {
    x[r][0] = ROW(r) < (int)a.rows ? x[r][0] : SPARE;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  int place = ROW(0), singular = -1;
  NO_UNROLL for (int j = 0; j < columns; ++j) {
    Real size = -1;
    UNROLL FOR_EACH(r, ROWS, size = fmax(size, SizeOf(x[r][0])));
    int own = -1;
    if (IsLargestInGroup(BitsOf(size), elections + j)) {
      own = PlaceOfSize(size, place, x);
    }
    if (place == j && isnan(SizeOf(x[0][0]))) own = j;
    const int pivot = FirstRowInGroup(own, elections + j);
    if (own == pivot) {
      pivots[j] = pivot;
      const int row = pivot == place ? ROW(0) : pivot;
      UNROLL FOR_EACH(r, ROWS, GiveUpRowIf(row == ROW(r), x[r], u[j]));
    }
    place = Swapped(place, j, pivot);
    barrier(CLK_LOCAL_MEM_FENCE);

    const bool is_zero = IsZero(u[j][0]);
    if (is_zero && singular < 0) singular = j;
    const Divisor divisor = MakeDivisor(is_zero ? ONE : u[j][0]);
    Value factors[ROWS];
    UNROLL FOR_EACH(r, ROWS, {
      factors[r] = -DivideBy(x[r][0], divisor);
      if (ROW(r) < (int)a.rows) *Address(OwnRows(a), OWN(r), j) = -factors[r];
    });
    UpdateRows(columns - j, factors, u[j], x);
  }

  const int i = TOP_ROW;
  const int2 moves = TraceSwaps(pivots, columns);
  const bool is_displaced = i < columns && moves.y >= columns;
  barrier(CLK_GLOBAL_MEM_FENCE);
  NO_UNROLL for (int done = 0; done < WIDTH; done += MOVED_COLUMNS) {
    Value top[TOP_ELEMENTS(MOVED_COLUMNS)];
    Value displaced[TOP_ELEMENTS(MOVED_COLUMNS)];
    UNROLL FOR_EACH(e, TOP_ELEMENTS(MOVED_COLUMNS), {
      const int c = done + TOP_COLUMN(e);
      if (i < columns && c < columns) {
        top[e] = c < i ? *Address(a, moves.x, c) : u[i][c - i];
      }
      if (is_displaced && c < columns) displaced[e] = *Address(a, i, c);
    });
    barrier(CLK_GLOBAL_MEM_FENCE);
    UNROLL FOR_EACH(e, TOP_ELEMENTS(MOVED_COLUMNS), {
      const int c = done + TOP_COLUMN(e);
      if (i < columns && c < columns) *Address(a, i, c) = top[e];
      if (is_displaced && c < columns) *Address(a, moves.y, c) = displaced[e];
    });
  }
  if (ROW(0) < columns) {
    scalars[OffsetOf(scalars_layout, 0, entry) + column + i] =
        first + pivots[i] + 1;
  }
  if (LocalId() == 0) {
    Report(info + OffsetOf(info_layout, 0, entry), first, singular);
  }
}

// With more columns at a time, compilers keep all of their U in registers.
#define UPDATED MIN(COLUMNS, 4)

INLINE void SubtractProducts(const Value* factors, const local Value* u,
                             Value* x) {
  UNROLL FOR_EACH(c, UPDATED, {
    UNROLL for (int j = 0; j < WIDTH; ++j) {
      x[c] = MultiplyAdd(-factors[j], u[c * WIDTH + j], x[c]);
    }
  });
}

// Columns on both sides of the leaf get its swaps. It is then taken out of
// those on the right, of which there are none unless it is WIDTH wide.
kernel GROUP_SIZE(WORK_ITEMS) void UpdateBesideLeaf(PANEL_PARAMETERS(int),
                                                    long column) {
  local int pivots[WIDTH];
  local Value l[WIDTH][WIDTH];  // These two by columns.
  local Value u[COLUMNS * WIDTH] ALIGNED(16);
  const int count = MIN(WIDTH, a_layout.columns - column);
  const int left = CEIL_DIV(column, COLUMNS);
  const uint groups =
      left + CEIL_DIV(a_layout.columns - column - count, COLUMNS);
  const long entry = (uint)get_group_id(0) / groups;
  const Matrix panel = OpenPanel(a_buffer, a_layout, entry);
  const Matrix leaf = LeafAt(panel, column);
  const int group = GroupAmong(groups);
  const bool is_right = group >= left;
  const Matrix a =
      is_right ? Block(panel, column, column + count + (group - left) * COLUMNS,
                       panel.rows, COLUMNS)
               : Block(Block(panel, 0, 0, panel.rows, column), column,
                       group * COLUMNS, panel.rows, COLUMNS);
  const int i = TOP_ROW, columns = i < count ? a.columns : 0;

  if (ROW(0) < count) {
    pivots[i] = scalars[OffsetOf(scalars_layout, 0, entry) + column + i] - 1 -
                first - column;
  }
  UNROLL FOR_EACH(e, TOP_ELEMENTS(WIDTH), {
    if (is_right && TOP_COLUMN(e) < WIDTH) {
      l[TOP_COLUMN(e)][i] = *Address(leaf, i, TOP_COLUMN(e));
    }
  });
  barrier(CLK_LOCAL_MEM_FENCE);
  const int2 moves = TraceSwaps(pivots, count);
  Value top[TOP_ELEMENTS(COLUMNS)], displaced[TOP_ELEMENTS(COLUMNS)];
  UNROLL FOR_EACH(e, TOP_ELEMENTS(COLUMNS), {
    const int c = TOP_COLUMN(e);
    top[e] = c < columns ? *Address(a, moves.x, c) : ZERO;
    displaced[e] = c < columns ? *Address(a, i, c) : ZERO;
  });
  barrier(CLK_GLOBAL_MEM_FENCE);
  UNROLL FOR_EACH(e, TOP_ELEMENTS(COLUMNS), {
    const int c = TOP_COLUMN(e);
    if (c < columns && moves.y >= count) *Address(a, moves.y, c) = displaced[e];
  });

  NO_UNROLL for (int j = 0; j < (is_right ? WIDTH : 0); ++j) {
    UNROLL FOR_EACH(e, TOP_ELEMENTS(COLUMNS), {
      if (i == j && TOP_COLUMN(e) < COLUMNS) {
        u[TOP_COLUMN(e) * WIDTH + j] = top[e];
      }
    });
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL FOR_EACH(e, TOP_ELEMENTS(COLUMNS), {
      if (i > j && TOP_COLUMN(e) < COLUMNS) {
        top[e] = MultiplyAdd(-l[j][i], u[TOP_COLUMN(e) * WIDTH + j], top[e]);
      }
    });
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  UNROLL FOR_EACH(e, TOP_ELEMENTS(COLUMNS), {
    if (TOP_COLUMN(e) < columns) *Address(a, i, TOP_COLUMN(e)) = top[e];
  });
  if (!is_right) return;

  Matrix lower = OwnRows(Block(leaf, WIDTH, 0, a.rows, WIDTH));
  lower.columns = WIDTH;
  Value factors[ROWS][WIDTH];
  UNROLL FOR_EACH(r, ROWS, LoadRow(lower, OWN(r), factors[r], WIDTH));
  NO_UNROLL for (int c = 0; c < COLUMNS; c += UPDATED) {
    // A load cannot pass a store that might alias it, so all go first.
    const Matrix below = OwnRows(Block(a, WIDTH, c, a.rows, UPDATED));
    Value x[ROWS][UPDATED];
    UNROLL FOR_EACH(r, ROWS, LoadRow(below, OWN(r), x[r], UPDATED));
    UNROLL FOR_EACH(r, ROWS, SubtractProducts(factors[r], u + c * WIDTH, x[r]));
    UNROLL FOR_EACH(r, ROWS, StoreRow(below, OWN(r), x[r], UPDATED));
  }
}
