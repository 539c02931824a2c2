// A small, dense, symmetric or Hermitian matrix times a vector on a GPU, in one
// launch. A work-group sums ROWS whole rows, with SLICES work-items for each.
// So it reads each element twice, which the cache must make up for.
//
// BURST  the elements that a work-item has in flight

#define LANES 1
#define CPU 0

#include "clblast/kernels/matvec/arguments.cl"

// As !IsStored(), in 32 bits.
INLINE bool IsMirrored(Matrix s, int row, int column) {
  return s.structure.upper == 0 ? column > row : column < row;
}

// The terms of one row that are off the diagonal, in every SLICES-th column.
INLINE Value SumSlice(Matrix s, Strided x, int row, int slice) {
  const int size = s.rows;
  Value sum = ZERO;
  NO_UNROLL for (int first = slice; first < size; first += BURST * SLICES) {
    Value elements[BURST], factors[BURST];
    UNROLL for (int i = 0; i < BURST; ++i) {
      const int j = min(first + i * SLICES, size - 1);
      const int2 at = IsMirrored(s, row, j) ? (int2)(j, row) : (int2)(row, j);
      elements[i] = Load(s.data + at.x + at.y * s.column_stride);
      factors[i] = ValueAt(x, j);
    }
    FinishBurst();
    UNROLL for (int i = 0; i < BURST; ++i) {
      const int j = first + i * SLICES;
      if (j >= size || j == row) continue;
      const bool conjugates =
          Has(s, kConjugated) != (Has(s, kHermitian) && IsMirrored(s, row, j));
      sum = MultiplyAdd(ConjugateIf(conjugates, elements[i]), factors[i], sum);
    }
  }
  return sum;
}

kernel GROUP_SIZE(ROWS* SLICES) void MatvecSymmetricRows(MATVEC_PARAMETERS) {
  local Value sums[SLICES][ROWS];
  const Matrix s = OpenMatrix(a_buffer, layout.a, 0, 0);
  const Strided x = OpenVector(x_buffer, layout.x);
  const int place = LocalId() % ROWS, slice = LocalId() / ROWS;
  const int row = get_group_id(0) * ROWS + place;
  sums[slice][place] = row < s.rows ? SumSlice(s, x, row, slice) : ZERO;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (slice > 0 || row >= s.rows) return;
  Value sum = DiagonalTerm(s, x, row);
  for (int i = 0; i < SLICES; ++i) sum += sums[i][place];
  StoreSum(output, layout, alpha, beta, 0, row, sum);
}
