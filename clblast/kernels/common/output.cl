// Writes results to C, within its edges and its triangle. C is column-major,
// unless the epilogue is FUSED. It is then general, and never a split's.

#include "clblast/kernels/common/fusion.cl"
#include "clblast/kernels/common/matrix.cl"

typedef struct {
  Matrix c;         // Its data are OutputElements: see ResultAddress().
  Flag is_partial;  // C is a split's, of Values that are not finished.
  Epilogue epilogue;
#if FUSED
  Fusion fusion;
#endif
} Output;

INLINE bool HoldsValues(Output output) {
  return OUTPUT_CONVERTS && !FUSED && output.is_partial;
}

INLINE global OutputElement* ResultAddress(Output output, long row,
                                           long column) {
  const long offset =
      row * (FUSED ? output.c.row_stride : 1) + column * output.c.column_stride;
  if (!HoldsValues(output))
    return (global OutputElement*)output.c.data + offset;
  return (global OutputElement*)((global Value*)output.c.data + offset);
}

INLINE Output OpenOutput(global OutputElement* buffer, MatrixLayout layout,
                         const global long* table, long entry,
                         Epilogue epilogue) {
  Output output = {OpenMatrix((global Element*)buffer, layout, table, entry),
                   false, epilogue};
  output.c.data = (global Element*)(buffer + OffsetOf(layout, table, entry));
  return output;
}

INLINE Output OutputBlock(Output output, long row, long column, long rows,
                          long columns) {
  global OutputElement* corner = ResultAddress(output, row, column);
  output.c = Block(output.c, row, column, rows, columns);
  output.c.data = (global Element*)corner;
#if FUSED
  output.fusion = FusionFrom(output.fusion, row, column);
#endif
  return output;
}

// Such a product need not be computed, nor C written.
INLINE bool ChangesNothing(Epilogue epilogue) {
  return !FUSED && IsZero(epilogue.alpha) && IsOne(epilogue.beta);
}

// True if all of a rows x columns tile can be written with no checks.
INLINE bool IsWholeTile(Output output, int rows, int columns) {
  return output.c.rows == rows && output.c.columns == columns &&
         (FUSED || IsPlain(output.c)) && !HoldsValues(output) &&
         (!FUSED || output.c.row_stride == 1);
}

// A tile's diagonals fit 32 bits, in which GPUs compare twice as fast.
INLINE int NearDiagonal(long diagonal) {
  return clamp(diagonal, (long)INT_MIN, (long)INT_MAX);
}

INLINE bool HasElement(Output output, int row, int column) {
  const Structure s = output.c.structure;
  if (FUSED) return row < (int)output.c.rows && column < (int)output.c.columns;
  return row < (int)output.c.rows && column < (int)output.c.columns &&
         row - column <= NearDiagonal(s.lower - s.shift) &&
         row - column >= NearDiagonal(-s.upper - s.shift);
}

// ResultAt() is what an element that C has will become. A load cannot pass a
// store that might alias it, so kernels find several results before they put
// the first.
//
// FINISH_RESULTS() does the same in place, for each sums[i] below `count` whose
// element `exists` at `at`, and holds `old`. It leaves diagonals to the caller.
#if FUSED

INLINE Value ResultAt(Output output, int row, int column, Value sum) {
  return Fuse(output.fusion, output.epilogue, (int2)(row, column), sum);
}

#define FINISH_RESULTS(output, sums, i, count, at, exists, old)              \
  UNROLL FOR_EACH(i, count, {                                                \
    if (exists) sums[i] = Fuse(output.fusion, output.epilogue, at, sums[i]); \
  })

#else

#define FINISH_RESULTS(output, sums, i, count, at, exists, old) \
  FINISH_EACH(output.epilogue, sums, i, count, (exists) ? (old) : ZERO)

INLINE Value ResultAt(Output output, int row, int column, Value sum) {
  const Matrix c = output.c;
  const bool is_real = COMPLEX && Has(c, kHermitian) &&
                       row - column == NearDiagonal(-c.structure.shift);
  const Value old = UsesOld(output.epilogue)
                        ? LoadOutput(ResultAddress(output, row, column))
                        : ZERO;
  const Value result =
      Finish(output.epilogue, sum, is_real ? FromReal(RealPart(old)) : old);
  return is_real ? FromReal(RealPart(result)) : result;
}

#endif

INLINE void PutResult(Output output, int row, int column, Value result) {
  global OutputElement* to = ResultAddress(output, row, column);
  if (HoldsValues(output)) {
    *(global Value*)to = result;
  } else {
    StoreOutput(to, result);
  }
}

// Writes one element, if C has it.
INLINE void StoreResult(Output output, int row, int column, Value sum) {
  if (!HasElement(output, row, column)) return;
  PutResult(output, row, column, ResultAt(output, row, column, sum));
}

INLINE void FinishResult(Output output, int2 at, Value* sum) {
  if (HasElement(output, at.x, at.y)) *sum = ResultAt(output, at.x, at.y, *sum);
}

// As StoreResult(), for a few elements, whose loads overlap.
#define BATCH 4
INLINE void StoreResults(Output output, const int2 at[BATCH], Value* sums) {
  UNROLL FOR_EACH(i, BATCH, FinishResult(output, at[i], sums + i));
  UNROLL for (int i = 0; i < BATCH; ++i) {
    if (!HasElement(output, at[i].x, at[i].y)) continue;
    PutResult(output, at[i].x, at[i].y, sums[i]);
  }
}
