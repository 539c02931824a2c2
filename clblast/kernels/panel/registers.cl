// For a panel's leaves: runs of up to WIDTH columns that one work-group keeps
// in its registers. A work-item has ROWS rows of them. Registers have no
// variable index, so each step stores the first column, and moves the others
// up.
//
// After a leaf, each of many work-groups brings COLUMNS more of the panel's
// columns up to date.

#include "clblast/kernels/panel/panel.cl"

// This work-item's r-th.
#define ROW(r) ((int)LocalId() + (r)*WORK_ITEMS)

// A step skips runs of so many columns that are finished.
#define RUN MIN(WIDTH, 16)

// With several rows for each work-item it is column-major, and their addresses
// differ by constants.
INLINE Matrix OpenPanel(global Element* buffer, MatrixLayout layout,
                        long entry) {
  Matrix panel = OpenMatrix(buffer, layout, 0, entry);
  if (ROWS > 1) panel.row_stride = 1;
  return panel;
}

// The leaf from the diagonal of that column of the panel down.
INLINE Matrix LeafAt(Matrix panel, int column) {
  return Block(panel, column, column, panel.rows, WIDTH);
}

// The rows from this work-item's first on. Its r-th is row OWN(r) of that.
INLINE Matrix OwnRows(Matrix a) {
  return Block(a, LocalId(), 0, a.rows, a.columns);
}

#define OWN(r) ((r)*WORK_ITEMS)

// Adds a multiple of `other` to a run of the row, which moves up.
INLINE void UpdateRun(int run, Value factor, const local Value* other,
                      Value* x) {
  UNROLL for (int i = 0; i < RUN; ++i) {
    const int c = run * RUN + i;
    if (c > 0) x[c - 1] = MultiplyAdd(factor, other[c], x[c]);
  }
}

// The same for the first `open` columns of all this work-item's rows.
INLINE void UpdateRows(int open, const Value factors[ROWS],
                       const local Value* other, Value x[ROWS][WIDTH]) {
  UNROLL FOR_EACH(run, WIDTH / RUN, {
    if (run * RUN < open) {
      UNROLL FOR_EACH(r, ROWS, UpdateRun(run, factors[r], other, x[r]));
    }
  });
}
