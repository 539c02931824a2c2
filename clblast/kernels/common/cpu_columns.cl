// Streams up to STRIP columns of a stored, column-major S through a CPU.
//
// DOWN    1 to compute S x
// ACROSS  1 to compute S^T x

#include "clblast/kernels/common/cpu_line.cl"
#include "clblast/kernels/common/matrix.cl"

// Adds the terms that the first `count` columns of `s` have in `rows`.
INLINE void AddColumns(Matrix s, int count, Range rows, const Value* factors,
                       const Line* x, Line* down, Value* across) {
  const bool conjugates_down = Has(s, kConjugated);
  // The mirror image of a Hermitian matrix is conjugated once more.
  const bool conjugates_across = conjugates_down != Has(s, kHermitian);
  const global Element* columns[STRIP];
  Vector sums[STRIP];
  UNROLL for (int j = 0; j < STRIP; ++j) {
    columns[j] = Address(s, 0, j);
    sums[j] = Broadcast(ZERO);
  }
  long i = rows.begin;
  NO_UNROLL for (; i + LANES <= rows.end; i += LANES) {
    Vector sum = Broadcast(ZERO);
    UNROLL for (int j = 0; j < STRIP; ++j) {
      if (j >= count) continue;
      const Vector elements = LoadVector(columns[j] + i);
      if (DOWN) {
        sum = VectorMultiplyAdd(VectorConjugateIf(conjugates_down, elements),
                                Broadcast(factors[j]), sum);
      }
      if (ACROSS) {
        sums[j] =
            VectorMultiplyAdd(VectorConjugateIf(conjugates_across, elements),
                              VectorIn(x, i), sums[j]);
      }
    }
    if (DOWN) SetVector(down, i, VectorAdd(VectorIn(down, i), sum));
  }
  if (ACROSS && i > rows.begin) {
    SumEach(sums, count);
    UNROLL for (int j = 0; j < STRIP; ++j) {
      if (j < count) across[j] += LaneOf(sums + j / LANES, j % LANES);
    }
  }
  NO_UNROLL for (; i < rows.end; ++i) {
    Value sum = ZERO;
    UNROLL for (int j = 0; j < STRIP; ++j) {
      if (j >= count) continue;
      const Value element = Load(columns[j] + i);
      if (DOWN) {
        sum =
            MultiplyAdd(ConjugateIf(conjugates_down, element), factors[j], sum);
      }
      if (ACROSS) {
        across[j] = MultiplyAdd(ConjugateIf(conjugates_across, element),
                                ValueIn(x, i), across[j]);
      }
    }
    if (DOWN) AddValue(down, i, sum);
  }
}
