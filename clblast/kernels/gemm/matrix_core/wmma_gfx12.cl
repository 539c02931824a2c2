// V_WMMA_F32_16X16X16_F16 and its twins, of AMD's RDNA 4. Lanes l and l + 16
// share the steps of k of an operand's row l. They take eight in a row, which
// is not the instruction's order, but the same for both operands. B is its
// first.

#define MMA_M 16
#define MMA_N 16
#define MMA_K 16
#define SUB_GROUP_SIZE 32

#include "clblast/kernels/gemm/matrix_core/plain_fragments.cl"

typedef ushort8 FragmentA;
typedef ushort8 FragmentB;

#define ROW_LANES 2
INLINE int2 PlaceOfLane(void) { return (int2)(LaneId() % 16, LaneId() / 16); }

INLINE FragmentA LoadA(Staged a, int row, int p) {
  return LoadEight(a, row + LaneId() % 16, p + LaneId() / 16 * 8,
                   /*along_k=*/true);
}
INLINE FragmentB LoadB(Staged b, int row, int p) { return LoadA(b, row, p); }

INLINE int2 ResultPosition(int i) {
  return (int2)(LaneId() % 16, LaneId() / 16 * 8 + i);
}

#ifdef STAND_IN

INLINE int2 PlaceInA(int row, int p) {
  return (int2)(p / 4 % 2 * 16 + row, p / 8 * 4 + p % 4);
}
INLINE int2 PlaceInB(int column, int p) { return PlaceInA(column, p); }

#else

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

INLINE void Mma(FragmentA a, FragmentB b, Accumulator* d) {
#if INPUT_IS(Half)
  const float8 sums = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(
      as_half8(b), as_half8(a), vload8(0, d));
#elif INPUT_IS(Bfloat16)
  const float8 sums = __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(
      as_short8(b), as_short8(a), vload8(0, d));
#else
  // Both are signed, and nothing is clamped.
  int8 sums = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(
      true, as_int2(b.lo), true, as_int2(a.lo), vload8(0, d), false);
  sums = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(
      true, as_int2(b.hi), true, as_int2(a.hi), sums, false);
#endif
  vstore8(sums, 0, d);
}

#endif

#include "clblast/kernels/gemm/matrix_core/main_loop.cl"
