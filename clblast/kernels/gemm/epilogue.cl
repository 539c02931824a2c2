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

// Writes one element, if C has it.
INLINE void StoreResult(Output output, long row, long column, Value sum) {
  const Matrix c = output.c;
  if (row >= c.rows || column >= c.columns || !IsStored(c, row, column)) return;
  if (HALF && output.holds_floats) {
    ((global Value*)c.data)[row + column * c.column_stride] = sum;
    return;
  }
  global Element* to = c.data + row + column * c.column_stride;
  const bool is_real =
      COMPLEX && Has(c, kHermitian) && DiagonalOf(c, row, column) == 0;
  Value result = Scale(output.alpha, sum);
  if (!IsZero(output.beta)) {
    const Value old = Load(to);
    result += Scale(output.beta, is_real ? FromReal(RealPart(old)) : old);
  }
  Store(to, is_real ? FromReal(RealPart(result)) : result);
}

#endif  // CLBLAST_KERNELS_GEMM_EPILOGUE_CL_
