// A matrix of any structure times a vector: each of WORK_ITEMS work-items sums
// PER_ITEM rows.

#define SUPPORTS_PACKED 1
#define LANES 1
#define CPU 0

#include "clblast/kernels/matvec/arguments.cl"

// The columns in which a row is not zero by its structure.
INLINE Range TermsOfRow(Matrix a, long row) {
  Matrix line = Block(a, row, 0, 1, a.columns);
  if (Has(a, kMirrored)) {
    line.structure.lower = line.structure.upper =
        max(a.structure.lower, a.structure.upper);
  }
  return StoredColumns(line);
}

kernel GROUP_SIZE(WORK_ITEMS) void MatvecRows(MATVEC_PARAMETERS) {
  const Matrix a = OpenMatrix(a_buffer, layout.a, 0, 0);
  const Strided x = OpenVector(x_buffer, layout.x);
  const long first = get_group_id(0) * ((long)WORK_ITEMS * PER_ITEM);
  const long end = min(a.rows, first + (long)WORK_ITEMS * PER_ITEM);
  const bool is_plain = !Has(a, kMirrored | kUnitDiagonal);
  for (long row = first + LocalId(); row < end; row += WORK_ITEMS) {
    const Range terms = TermsOfRow(a, row);
    Value sum = ZERO;
    if (is_plain) {
#pragma unroll 4
      for (long j = terms.begin; j < terms.end; ++j) {
        sum = MultiplyAdd(PlainAt(a, row, j), ValueAt(x, j), sum);
      }
    } else {
      for (long j = terms.begin; j < terms.end; ++j) {
        // A unit or Hermitian diagonal has no imaginary part to multiply.
        if (COMPLEX && DiagonalOf(a, row, j) == 0) continue;
        sum = MultiplyAdd(At(a, row, j), ValueAt(x, j), sum);
      }
      if (COMPLEX) sum += DiagonalTerm(a, x, row);
    }
    // With no terms, even an infinite alpha adds nothing.
    StoreSum(output, layout, terms.begin < terms.end ? alpha : ZERO, beta, 0,
             row, sum);
  }
}
