// Intel's XMX in sub-groups of 8. Lane l has all steps of k of A's row l, and
// steps 2 l and 2 l + 1 of each of B's columns. B is its first operand.

#define MMA_M 8
#define MMA_N 8
#define MMA_K 16
#define SUB_GROUP_SIZE 8
#define LOADS_AHEAD 0

// Four threads for each vector engine get twice the registers of eight.
#ifndef STAND_IN
#define FOUR_THREADS annotate("num-thread-per-eu 4")
#define ATTRIBUTES __attribute__((intel_reqd_sub_group_size(8), FOUR_THREADS))
#endif

#include "clblast/kernels/gemm/matrix_core/plain_fragments.cl"

typedef int8 FragmentA;
typedef int8 FragmentB;

#define ROW_LANES 1
INLINE int2 PlaceOfLane(void) { return (int2)(LaneId(), 0); }

INLINE FragmentA LoadA(Staged a, int row, int p) {
  return as_int8(LoadSixteenSteps(a, row + LaneId(), p));
}

INLINE FragmentB LoadB(Staged b, int row, int p) {
  p += 2 * LaneId();
  if (!b.along_k) {
    return as_int8(upsample(LoadEight(b, row, p + 1, /*along_k=*/false),
                            LoadEight(b, row, p, /*along_k=*/false)));
  }
  int pairs[8];
  UNROLL for (int j = 0; j < 8; ++j) {
    pairs[j] = as_int(LoadTwo(b, row + j, p, /*along_k=*/true));
  }
  return vload8(0, pairs);
}

INLINE int2 ResultPosition(int i) { return (int2)(LaneId(), i); }

#ifdef STAND_IN

INLINE int2 PlaceInA(int row, int p) { return (int2)(row, p); }
INLINE int2 PlaceInB(int column, int p) {
  return (int2)(p / 2, 2 * column + p % 2);
}

#else

INLINE void Mma(FragmentA a, FragmentB b, Accumulator* d) {
#if INPUT_IS(Half)
  vstore8(intel_sub_group_f16_f16_matrix_mad_k16(b, a, vload8(0, d)), 0, d);
#elif INPUT_IS(Bfloat16)
  vstore8(intel_sub_group_bf16_bf16_matrix_mad_k16(b, a, vload8(0, d)), 0, d);
#else
  vstore8(intel_sub_group_i8_i8_matrix_mad_k32(b, a, vload8(0, d)), 0, d);
#endif
}

#endif

#include "clblast/kernels/gemm/matrix_core/main_loop.cl"
