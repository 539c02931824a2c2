// Reads fragments of a narrow type and writes accumulators in plain OpenCL C,
// for instructions whose GPUs have no better way. Their files define
// ResultPosition(): where in its part of C a lane's i-th result lies.

#include "clblast/kernels/gemm/accumulator.cl"
#include "clblast/kernels/gemm/plain_copies.cl"
// After those.
#include "clblast/kernels/gemm/matrix_core/stages.cl"

// Lanes run down C's columns, so that neighbours write neighbours.
#define TRANSPOSED 1
#define RESULTS (MMA_M * MMA_N / SUB_GROUP_SIZE)

INLINE int LaneId(void) { return LocalId() % SUB_GROUP_SIZE; }

INLINE int2 ResultPosition(int i);

// The steps from (row, p) on, along k or else down the rows. They start at
// a multiple of their number.
INLINE ushort2 LoadTwo(Staged staged, int row, int p, bool along_k) {
  const local void* first = StagedAt(staged, row, p);
  if (along_k == staged.along_k) return *(const local ushort2*)first;
  const local void* next = StagedAt(staged, row + !along_k, p + along_k);
  return (ushort2)(*(const local ushort*)first, *(const local ushort*)next);
}

INLINE ushort4 LoadFour(Staged staged, int row, int p, bool along_k) {
  if (along_k == staged.along_k) {
    return *(const local ushort4*)StagedAt(staged, row, p);
  }
  return (
      ushort4)(LoadTwo(staged, row, p, along_k),
               LoadTwo(staged, row + 2 * !along_k, p + 2 * along_k, along_k));
}

INLINE ushort8 LoadEight(Staged staged, int row, int p, bool along_k) {
  if (along_k == staged.along_k) {
    return *(const local ushort8*)StagedAt(staged, row, p);
  }
  return (
      ushort8)(LoadFour(staged, row, p, along_k),
               LoadFour(staged, row + 4 * !along_k, p + 4 * along_k, along_k));
}

INLINE ushort16 LoadSixteenSteps(Staged staged, int row, int p) {
  return (ushort16)(LoadEight(staged, row, p, /*along_k=*/true),
                    LoadEight(staged, row, p + 8, /*along_k=*/true));
}

INLINE Value FragmentValue(const Real* reals, int i) { return reals[i]; }

// The strip's corner is at (row, column) of `tile`, and a lane has `count` of
// its values, which this spoils.
INLINE void StoreStrip(Output tile, int row, int column, Value* values,
                       int count) {
  UNROLL for (int first = 0; first < count; first += BATCH) {
    int2 at[BATCH];
    UNROLL for (int e = 0; e < BATCH; ++e) {
      at[e] = (int2)(row + first / RESULTS * MMA_M, column) +
              ResultPosition(first % RESULTS + e);
    }
    StoreResults(tile, at, values + first);
  }
}
