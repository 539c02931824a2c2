// Writes several results in one row of C. If neighbouring work-items have
// neighbouring rows, that is the quickest way at any edge and alignment.
//
// IN_ROW  the most results at a time

#include "clblast/kernels/common/output.cl"

// The columns that C has of its first row: from x up to y.
INLINE int2 StoredPart(Matrix c) {
  if (c.rows <= 0) return 0;
  const Range stored = FUSED ? (Range){0, c.columns}
                             : StoredColumns(Block(c, 0, 0, 1, c.columns));
  return (int2)(min(stored.begin, c.columns), max(stored.end, 0L));
}

INLINE bool IsWithin(int2 part, int column) {
  return column >= part.x && column < part.y;
}

// A Hermitian diagonal's imaginary part counts as zero, and becomes that.
INLINE Value RealIfOnDiagonal(Matrix c, int column, Value value) {
  const bool is_real = COMPLEX && Has(c, kHermitian) &&
                       column == NearDiagonal(c.structure.shift);
  return is_real ? FromReal(RealPart(value)) : value;
}

INLINE void PutInRow(Output output, int2 part, const int* columns,
                     const Value* results, int count) {
  UNROLL for (int i = 0; i < IN_ROW; ++i) {
    if (i >= count || !IsWithin(part, columns[i])) continue;
    PutResult(output, 0, columns[i], results[i]);
  }
}

// Finishes `count` sums, and writes them at those `columns` of C's first row
// that are in its stored `part`. Choices are made outside the loops, since a
// branch for each value would take longer than a small product.
INLINE void StoreInRow(Output output, int2 part, const int* columns,
                       const Value* sums, int count) {
  Value results[IN_ROW];
  UNROLL for (int i = 0; i < IN_ROW; ++i) {
    results[i] = i < count ? sums[i] : ZERO;
  }
  const bool holds_values = HoldsValues(output);
  output.is_partial = false;
  FINISH_RESULTS(
      output, results, i, IN_ROW, (int2)(0, columns[i]),
      i < count && IsWithin(part, columns[i]),
      RealIfOnDiagonal(output.c, columns[i],
                       LoadOutput(ResultAddress(output, 0, columns[i]))));
  if (COMPLEX && Has(output.c, kHermitian)) {
    UNROLL for (int i = 0; i < IN_ROW; ++i) {
      if (i >= count) continue;
      results[i] = RealIfOnDiagonal(output.c, columns[i], results[i]);
    }
  }
  if (holds_values) {
    output.is_partial = true;
    PutInRow(output, part, columns, results, count);
  } else {
    PutInRow(output, part, columns, results, count);
  }
}
