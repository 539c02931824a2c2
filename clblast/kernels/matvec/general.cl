// A general, column-major matrix S times a vector on a GPU, in one launch for
// nearly any shape. The work-group has 2^log_group_m work-items down each
// column of its tile, and adds up their sums in local memory.
//
// DOWN  1 to compute S x, and 0 for S^T x

#define CPU 0

#include "clblast/kernels/matvec/arguments.cl"

// The vectors that a work-item has in flight.
#define BURST (DOWN ? 8 : 4)

typedef struct {
  Matrix tile;
  long first_row;
  long first_column;
  uint split;
  int group_m;
  int lines;  // The columns that the work-group reads at a time.
  int place;  // This work-item's, down its column.
  int line;
  // Work-items take runs of LANES rows if so, and otherwise single rows in
  // turn.
  bool is_aligned;
} Share;

INLINE Share FindShare(global Element* a_buffer, MatvecLayout layout) {
  const uint group = get_group_id(0);
  const uint column_tile =
      group < layout.row_tiles ? 0 : group / (uint)layout.row_tiles;
  const uint row_tile = group - column_tile * (uint)layout.row_tiles;
  Share share;
  share.first_row = row_tile * layout.tile_rows;
  share.first_column = column_tile * layout.tile_columns;
  share.tile = Block(OpenMatrix(a_buffer, layout.a, 0, 0), share.first_row,
                     share.first_column, layout.tile_rows, layout.tile_columns);
  share.split = DOWN ? column_tile : row_tile;
  share.group_m = 1 << layout.log_group_m;
  share.lines = WORK_ITEMS >> layout.log_group_m;
  share.place = LocalId() & (share.group_m - 1);
  share.line = LocalId() >> layout.log_group_m;
  share.is_aligned =
      IsAligned((size_t)share.tile.data |
                (share.tile.column_stride | share.tile.rows) * sizeof(Element));
  return share;
}

// The row of a lane, among those that a column's work-items read at a time.
INLINE int RowOfLane(Share share, bool is_aligned, int lane) {
  return is_aligned ? share.place * LANES + lane
                    : share.place + lane * share.group_m;
}

// This work-item's lanes of a line, from its element number `first` on. Past
// the end they repeat the last, since loads under many conditions are not
// overlapped.
INLINE Vector ReadLanes(Share share, bool is_aligned,
                        const global Element* line, long stride, int first) {
  const int size = share.tile.rows;
  if (is_aligned) {
    return LoadAlignedVector(
        line + min(first + RowOfLane(share, true, 0), size - LANES));
  }
  Vector vector = Broadcast(ZERO);
  UNROLL for (int lane = 0; lane < LANES; ++lane) {
    const int row = min(first + RowOfLane(share, false, lane), size - 1);
    SetLane(&vector, lane, Load(line + row * stride));
  }
  return vector;
}

// Adds up the sums of `count` work-items that stand `distance` apart, of which
// this is number `own`. The first gets the total.
INLINE void AddUp(local Value* sums, int own, int count, int distance) {
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int half_count = count / 2; half_count > 0; half_count /= 2) {
    if (own < half_count) {
      UNROLL for (int lane = 0; lane < (DOWN ? LANES : 1); ++lane) {
        sums[lane * WORK_ITEMS] +=
            sums[lane * WORK_ITEMS + half_count * distance];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

#if DOWN

INLINE Vector SumColumns(Share share, bool is_aligned, Strided x) {
  const Matrix tile = share.tile;
  const int columns = tile.columns;
  const Strided own_x = Slice(x, share.first_column, columns);
  Vector sum = Broadcast(ZERO);
  for (int first = share.line; first < columns; first += BURST * share.lines) {
    Vector elements[BURST];
    Value factors[BURST];
    UNROLL for (int i = 0; i < BURST; ++i) {
      const int column = min(first + i * share.lines, columns - 1);
      elements[i] = ReadLanes(share, is_aligned,
                              tile.data + column * tile.column_stride, 1, 0);
      factors[i] = ValueAt(own_x, column);
    }
    FinishBurst();
    UNROLL for (int i = 0; i < BURST; ++i) {
      const Vector next = VectorMultiplyAdd(
          VectorConjugateIf(Has(tile, kConjugated), elements[i]),
          Broadcast(factors[i]), sum);
      UNROLL for (int part = 0; part < PARTS; ++part) {
        sum.part[part] = first + i * share.lines < columns ? next.part[part]
                                                           : sum.part[part];
      }
    }
  }
  return sum;
}

kernel GROUP_SIZE(WORK_ITEMS) void MatvecGeneral(MATVEC_PARAMETERS) {
  local Value sums[LANES * WORK_ITEMS];
  const Share share = FindShare(a_buffer, layout);
  const Strided x = OpenVector(x_buffer, layout.x);
  const Vector sum = share.is_aligned ? SumColumns(share, true, x)
                                      : SumColumns(share, false, x);
  local Value* own = sums + LocalId();
  UNROLL for (int lane = 0; lane < LANES; ++lane) own[lane * WORK_ITEMS] =
      LaneOf(&sum, lane);
  AddUp(own, share.line, share.lines, share.group_m);
  for (int lane = share.line; lane < LANES; lane += share.lines) {
    const int row = RowOfLane(share, share.is_aligned, lane);
    if (row >= share.tile.rows) continue;
    StoreSum(output, layout, alpha, beta, share.split, share.first_row + row,
             sums[lane * WORK_ITEMS + share.place]);
  }
}

#else

INLINE Value SumRows(Share share, bool is_aligned, Strided x) {
  const Matrix tile = share.tile;
  const int step = share.group_m * LANES;
  const global Element* column = tile.data + share.line * tile.column_stride;
  const int rows = share.line < tile.columns ? tile.rows : 0;
  Value sum = ZERO;
  for (int first = 0; first < rows; first += BURST * step) {
    Vector elements[BURST];
    Vector factors[BURST];
    UNROLL for (int i = 0; i < BURST; ++i) {
      elements[i] = ReadLanes(share, is_aligned, column, 1, first + i * step);
      factors[i] = ReadLanes(share, is_aligned, Place(x, share.first_row),
                             x.stride, first + i * step);
    }
    FinishBurst();
    UNROLL for (int e = 0; e < BURST * LANES; ++e) {
      const int i = e / LANES;
      const int lane = e % LANES;
      const Value next = MultiplyAdd(
          ConjugateIf(Has(tile, kConjugated), LaneOf(elements + i, lane)),
          ConjugateIf(x.conjugated, LaneOf(factors + i, lane)), sum);
      sum = first + i * step + RowOfLane(share, is_aligned, lane) < rows ? next
                                                                         : sum;
    }
  }
  return sum;
}

kernel GROUP_SIZE(WORK_ITEMS) void MatvecGeneral(MATVEC_PARAMETERS) {
  local Value sums[WORK_ITEMS];
  const Share share = FindShare(a_buffer, layout);
  const Strided x = OpenVector(x_buffer, layout.x);
  const bool is_aligned =
      share.is_aligned && x.stride == 1 && IsAligned((size_t)x.data);
  local Value* own = sums + LocalId();
  if (is_aligned) {
    *own = SumRows(share, true, x);
  } else if (x.stride == 1) {
    // As a constant, it saves a third of the instructions.
    Strided dense = x;
    dense.stride = 1;
    *own = SumRows(share, false, dense);
  } else {
    *own = SumRows(share, false, x);
  }
  AddUp(own, share.place, share.group_m, 1);
  if (share.place > 0 || share.line >= share.tile.columns) return;
  StoreSum(output, layout, alpha, beta, share.split,
           share.first_column + share.line, *own);
}

#endif
