// V_WMMA_F32_16X16X16_F16 and its twins, of AMD's RDNA 3. Lanes l and l + 16
// both have all steps of k of an operand's row l. B is its first operand.

#define MMA_M 16
#define MMA_N 16
#define MMA_K 16
#define SUB_GROUP_SIZE 32
#define LOADS_AHEAD 0

#include "clblast/kernels/gemm/matrix_core/plain_fragments.cl"

typedef ushort16 FragmentA;
typedef ushort16 FragmentB;

#define ROW_LANES 1
INLINE int2 PlaceOfLane(void) { return (int2)(LaneId() % 16, 0); }

INLINE FragmentA LoadA(Staged a, int row, int p) {
  return LoadSixteenSteps(a, row + LaneId() % 16, p);
}
INLINE FragmentB LoadB(Staged b, int row, int p) { return LoadA(b, row, p); }

INLINE int2 ResultPosition(int i) {
  return (int2)(LaneId() % 16, 2 * i + LaneId() / 16);
}

#ifdef STAND_IN

// Each half of the wavefront reads its own copy.
INLINE int2 PlaceInA(int row, int p) {
  return (int2)(LaneId() / 16 * 16 + row, p);
}
INLINE int2 PlaceInB(int column, int p) { return PlaceInA(column, p); }

#else

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

INLINE void Mma(FragmentA a, FragmentB b, Accumulator* d) {
#if INPUT_IS(Half)
  const float8 sums = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(
      as_half16(b), as_half16(a), vload8(0, d));
#elif INPUT_IS(Bfloat16)
  const float8 sums = __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(
      as_short16(b), as_short16(a), vload8(0, d));
#else
  // Both are signed, and nothing is clamped.
  int8 sums = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(
      true, as_int4(b.lo), true, as_int4(a.lo), vload8(0, d), false);
  sums = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, as_int4(b.hi), true,
                                                    as_int4(a.hi), sums, false);
#endif
  vstore8(sums, 0, d);
}

#endif

#include "clblast/kernels/gemm/matrix_core/main_loop.cl"
