// Lets the solvers think of lower triangles alone: an upper one is a lower one
// with its rows and columns numbered from the end.

#include "clblast/kernels/common/matrix.cl"

INLINE bool IsLower(Matrix triangle) { return triangle.structure.upper == 0; }

// Where the unknown that is found `step`-th lies.
INLINE long Unknown(Matrix triangle, long step) {
  return IsLower(triangle) ? step : triangle.rows - 1 - step;
}

// The triangle in that order, for its addresses alone.
INLINE Matrix AsLower(Matrix triangle) {
  if (IsLower(triangle)) return triangle;
  Matrix m = Block(triangle, triangle.rows - 1, triangle.rows - 1, 1, 1);
  m.row_stride = m.row_growth - m.row_stride;
  m.column_stride = m.column_growth - m.column_stride;
  return m;
}

// The most earlier unknowns that one depends on.
INLINE long Band(Matrix triangle) {
  return max(triangle.structure.lower, triangle.structure.upper);
}
