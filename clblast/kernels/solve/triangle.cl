// Lets the solvers think of lower triangles alone: an upper one is a lower one
// with its rows and columns numbered from the end.

#ifndef CLBLAST_KERNELS_SOLVE_TRIANGLE_CL_
#define CLBLAST_KERNELS_SOLVE_TRIANGLE_CL_

#include "clblast/kernels/common/matrix.cl"

// Where the unknown that is found `step`-th lies.
INLINE long Unknown(Matrix triangle, long step) {
  return triangle.structure.upper == 0 ? step : triangle.rows - 1 - step;
}

// The most earlier unknowns that one depends on.
INLINE long Band(Matrix triangle) {
  return max(triangle.structure.lower, triangle.structure.upper);
}

// The factor of unknown `j` in equation `i`, which must be stored.
INLINE Value Coefficient(Matrix triangle, long i, long j) {
  return PlainAt(triangle, Unknown(triangle, i), Unknown(triangle, j));
}

// The group copies the stored part of the `size` equations from `first` on to
// staged[j][i]. Neighbouring items read neighbouring addresses.
INLINE void StageTriangle(Matrix triangle, long first, int size,
                          local Value staged[BLOCK][BLOCK]) {
  const bool by_columns = triangle.row_stride == 1 && triangle.row_growth == 0;
  const int first_below = Has(triangle, kUnitDiagonal) ? 1 : 0;
  for (int e = get_local_id(0); e < size * BLOCK; e += WGS) {
    const int i = by_columns ? e % BLOCK : e / BLOCK;
    const int j = by_columns ? e / BLOCK : e % BLOCK;
    if (i < size && i - j >= first_below && i - j <= Band(triangle)) {
      staged[j][i] = Coefficient(triangle, first + i, first + j);
    }
  }
}

#endif  // CLBLAST_KERNELS_SOLVE_TRIANGLE_CL_
