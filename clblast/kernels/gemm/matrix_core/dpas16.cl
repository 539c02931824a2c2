// Intel's XMX in sub-groups of 16. Lane l has all steps of k of A's row l, and
// step l of each of B's columns. B is its first operand. On these GPUs,
// every kernel has such sub-groups.

#define MMA_M 16
#define MMA_N 8
#define MMA_K 16
#define SUB_GROUP_SIZE 16
#define LOADS_AHEAD 0

#include "clblast/kernels/gemm/matrix_core/plain_fragments.cl"

typedef int8 FragmentA;
typedef short8 FragmentB;

#define ROW_LANES 1
INLINE int2 PlaceOfLane(void) { return (int2)(LaneId(), 0); }

INLINE FragmentA LoadA(Staged a, int row, int p) {
  return as_int8(LoadSixteenSteps(a, row + LaneId(), p));
}

INLINE FragmentB LoadB(Staged b, int row, int p) {
  return as_short8(LoadEight(b, row, p + LaneId(), /*along_k=*/false));
}

INLINE int2 ResultPosition(int i) { return (int2)(LaneId(), i); }

#ifdef STAND_IN

INLINE int2 PlaceInA(int row, int p) { return (int2)(row, p); }
INLINE int2 PlaceInB(int column, int p) { return (int2)(p, column); }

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
