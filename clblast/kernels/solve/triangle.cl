// Lets the solvers think of lower triangles alone: an upper one is a lower one
// with its rows and columns numbered from the end.

#include "clblast/kernels/common/matrix.cl"

INLINE bool IsLower(Matrix triangle) { return triangle.structure.upper == 0; }

// Where the unknown that is found `step`-th lies.
INLINE long Unknown(Matrix triangle, long step) {
  return IsLower(triangle) ? step : triangle.rows - 1 - step;
}

// The most earlier unknowns that one depends on.
INLINE long Band(Matrix triangle) {
  return max(triangle.structure.lower, triangle.structure.upper);
}
