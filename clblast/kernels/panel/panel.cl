// The device's side of panel.h.

#include "clblast/kernels/common/matrix.cl"

// `Scalar` is int for pivots, and Element for tau.
#define PANEL_PARAMETERS(Scalar)                                               \
  global Element *a_buffer, MatrixLayout a_layout, global Scalar *scalars,     \
      MatrixLayout scalars_layout, global int *info, MatrixLayout info_layout, \
      long first

// `column` counts from `first`, and is negative if none has failed.
INLINE void Report(global int* info, long first, int column) {
  if (first == 0 || (column >= 0 && *info == 0)) {
    *info = column < 0 ? 0 : first + column + 1;
  }
}

// Where `groups` work-groups share a panel: the number of this one, and a loop
// over this work-item's rows, which are dealt out in turn.
INLINE uint GroupAmong(uint groups) { return (uint)get_group_id(0) % groups; }

#define FOR_OWN_ROWS(i, a, groups)                                     \
  NO_UNROLL for (long i = GroupAmong(groups) * WORK_ITEMS + LocalId(); \
                 i < a.rows; i += (groups)*WORK_ITEMS)

#ifdef WIDTH

// Up to WIDTH columns of a row, with zeros beyond the edges.
INLINE void LoadRow(Matrix a, int row, Value* x, int count) {
  const int columns = row < (int)a.rows ? a.columns : 0;
  const global Element* from = Address(a, row, 0);
  UNROLL for (int c = 0; c < WIDTH; ++c, from += a.column_stride) {
    if (c < count) x[c] = c < columns ? *from : ZERO;
  }
}

INLINE void StoreRow(Matrix a, int row, const Value* x, int count) {
  const int columns = row < (int)a.rows ? a.columns : 0;
  global Element* to = Address(a, row, 0);
  UNROLL for (int c = 0; c < WIDTH; ++c, to += a.column_stride) {
    if (c < count && c < columns) *to = x[c];
  }
}

#endif
