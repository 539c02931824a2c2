// GEMM multiplies the zeros that A's structure implies: the absent half of a
// triangle, and the imaginary parts of a unit or Hermitian diagonal. Zero times
// an infinity or a NaN in B is NaN. Rather than burden every main loop, this
// kernel computes each NaN of alpha A B again, from the terms that exist.

#include "clblast/kernels/common/epilogue.cl"
#include "clblast/kernels/common/matrix.cl"

INLINE Value SumOfTerms(Matrix a, Matrix b, long row, long column) {
  const Range terms = Has(a, kMirrored)
                          ? (Range){0, a.columns}
                          : StoredColumns(Block(a, row, 0, 1, a.columns));
  const bool has_real_diagonal = Has(a, kUnitDiagonal | kHermitian);
  Value sum = ZERO;
  for (long p = terms.begin; p < terms.end; ++p) {
    const Value element = At(a, row, p);
    const Value factor = Load(Address(b, p, column));
    sum = has_real_diagonal && DiagonalOf(a, row, p) == 0
              ? sum + RealPart(element) * factor
              : MultiplyAdd(element, factor, sum);
    if (isnan(RealPart(sum)) && (!COMPLEX || isnan(ImaginaryPart(sum)))) break;
  }
  return sum;
}

// C = product + beta C, where the product is C itself if beta is zero. A
// work-group has WORK_ITEMS PER_ITEM neighbours in a column of both, which with
// `is_transposed` are given as their transposes.
kernel GROUP_SIZE(WORK_ITEMS) void RecomputeNans(
    global Element* a, MatrixLayout a_layout, global Element* b,
    MatrixLayout b_layout, global Element* product, MatrixLayout product_layout,
    global Element* c, MatrixLayout c_layout, long is_transposed, Value alpha,
    Value beta) {
  const uint groups_per_column = CEIL_DIV(c_layout.rows, WORK_ITEMS * PER_ITEM);
  const long j = (uint)get_group_id(0) / groups_per_column;
  const long first = (long)((uint)get_group_id(0) % groups_per_column) *
                     (WORK_ITEMS * PER_ITEM);
  const int count = min((long)WORK_ITEMS * PER_ITEM, c_layout.rows - first);
  const global Element* from =
      Address(OpenMatrix(product, product_layout, 0, 0), first, j);
  global Element* to = Address(OpenMatrix(c, c_layout, 0, 0), first, j);

  int has_nan = 0;
  for (int i = LocalId(); i < count; i += WORK_ITEMS) {
    has_nan |= IsNan(Load(from + i));
  }
  if (!has_nan && IsZero(beta)) return;
  for (int i = LocalId(); i < count; i += WORK_ITEMS) {
    Value value = Load(from + i);
    if (has_nan && IsNan(value)) {
      value = Scale(alpha, SumOfTerms(OpenMatrix(a, a_layout, 0, 0),
                                      OpenMatrix(b, b_layout, 0, 0),
                                      is_transposed ? j : first + i,
                                      is_transposed ? first + i : j));
    }
    Update(to + i, (Epilogue){ONE, beta}, value);
  }
}
