// GEMM takes the absent half of a triangular A as zeros, and zero times an
// infinity or a NaN in B is NaN. Rather than burden every main loop, this
// kernel computes each NaN of C = alpha A B again, from the terms that exist.

#include "clblast/kernels/common/matrix.cl"

INLINE Value SumOfStoredTerms(Matrix a, Matrix b, long row, long column) {
  const Range terms = StoredColumns(Block(a, row, 0, 1, a.columns));
  Value sum = ZERO;
  for (long p = terms.begin; p < terms.end; ++p) {
    const Value factor = Load(Address(b, p, column));
    const bool is_one = Has(a, kUnitDiagonal) && DiagonalOf(a, row, p) == 0;
    sum = is_one ? sum + factor : MultiplyAdd(PlainAt(a, row, p), factor, sum);
    if (isnan(RealPart(sum)) && (!COMPLEX || isnan(ImaginaryPart(sum)))) break;
  }
  return sum;
}

// A group looks at WGS WPT neighbours in a column of `stored`, which is C or,
// with `is_transposed`, its transpose.
kernel GROUP_SIZE(WGS) void RecomputeNans(
    global Element* a, MatrixLayout a_layout, global Element* b,
    MatrixLayout b_layout, global Element* c, MatrixLayout stored_layout,
    long is_transposed, Value alpha) {
  const Matrix stored = OpenMatrix(c, stored_layout, 0, 0);
  const uint groups_per_column = CEIL_DIV(stored.rows, WGS * WPT);
  const long j = (uint)get_group_id(0) / groups_per_column;
  const long first =
      (long)((uint)get_group_id(0) % groups_per_column) * (WGS * WPT);
  const int count = min((long)WGS * WPT, stored.rows - first);
  global Element* run = Address(stored, first, j);

  int has_nan = 0;
  for (int i = LocalId(); i < count; i += WGS) {
    has_nan |= IsNan(Load(run + i));
  }
  if (!has_nan) return;
  for (int i = LocalId(); i < count; i += WGS) {
    if (!IsNan(Load(run + i))) continue;
    const Value sum = SumOfStoredTerms(
        OpenMatrix(a, a_layout, 0, 0), OpenMatrix(b, b_layout, 0, 0),
        is_transposed ? j : first + i, is_transposed ? first + i : j);
    Store(run + i, Scale(alpha, sum));
  }
}
