// Writes sums to C, in place, within its edges and its triangle.

#ifndef CLBLAST_KERNELS_GEMM_EPILOGUE_CL_
#define CLBLAST_KERNELS_GEMM_EPILOGUE_CL_

#include "clblast/kernels/common/matrix.cl"

// Where sums go: c = alpha * sum + beta * c.
typedef struct {
  Matrix c;
  Value alpha;
  Value beta;
  bool holds_floats;  // Partial sums of a half product are not rounded to half.
} Output;

INLINE Output OutputBlock(Output output, long row, long column, long rows,
                          long columns) {
  output.c = Block(output.c, row, column, rows, columns);
  if (HALF && output.holds_floats) {
    // Block() has stepped over halves, and floats are twice as large.
    output.c.data += row + column * output.c.column_stride;
  }
  return output;
}

// True if all of a rows x columns tile can be written with no checks.
INLINE bool IsWholeTile(Output output, int rows, int columns) {
  return output.c.rows == rows && output.c.columns == columns &&
         IsPlain(output.c) && !(HALF && output.holds_floats);
}

// A tile's diagonals fit 32 bits, in which GPUs compare twice as fast.
INLINE int NearDiagonal(long diagonal) {
  return clamp(diagonal, (long)INT_MIN, (long)INT_MAX);
}

INLINE bool HasElement(Output output, int row, int column) {
  const Structure s = output.c.structure;
  return row < (int)output.c.rows && column < (int)output.c.columns &&
         row - column <= NearDiagonal(s.lower - s.shift) &&
         row - column >= NearDiagonal(-s.upper - s.shift);
}

// What an element that C has will become. A load cannot pass a store that might
// alias it, so kernels find several results before they put the first.
INLINE Value ResultAt(Output output, int row, int column, Value sum) {
  const Matrix c = output.c;
  const bool is_real = COMPLEX && Has(c, kHermitian) &&
                       row - column == NearDiagonal(-c.structure.shift);
  Value result = Scale(output.alpha, sum);
  if (!IsZero(output.beta)) {
    const Value old = Load(c.data + row + column * c.column_stride);
    result += Scale(output.beta, is_real ? FromReal(RealPart(old)) : old);
  }
  return is_real ? FromReal(RealPart(result)) : result;
}

INLINE void PutResult(Output output, int row, int column, Value result) {
  const long offset = row + column * output.c.column_stride;
  if (HALF && output.holds_floats) {
    ((global Value*)output.c.data)[offset] = result;
  } else {
    Store(output.c.data + offset, result);
  }
}

// Writes one element, if C has it.
INLINE void StoreResult(Output output, int row, int column, Value sum) {
  if (!HasElement(output, row, column)) return;
  PutResult(output, row, column, ResultAt(output, row, column, sum));
}

// The same for a few elements, whose loads overlap.
#define BATCH 4
INLINE void StoreResults(Output output, const int2 at[BATCH],
                         Value sums[BATCH]) {
  UNROLL for (int i = 0; i < BATCH; ++i) {
    if (!HasElement(output, at[i].x, at[i].y)) continue;
    sums[i] = ResultAt(output, at[i].x, at[i].y, sums[i]);
  }
  UNROLL for (int i = 0; i < BATCH; ++i) {
    if (!HasElement(output, at[i].x, at[i].y)) continue;
    PutResult(output, at[i].x, at[i].y, sums[i]);
  }
}

#endif  // CLBLAST_KERNELS_GEMM_EPILOGUE_CL_
