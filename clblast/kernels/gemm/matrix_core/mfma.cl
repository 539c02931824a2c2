// V_MFMA_F32_16X16X16_F16 and its twins, of AMD's CDNA. Lane l has four steps
// of k of an operand's row l % 16. B is its first operand.

#define MMA_M 16
#define MMA_N 16
#define MMA_K 16
#define SUB_GROUP_SIZE 64

#include "clblast/kernels/gemm/matrix_core/plain_fragments.cl"

typedef ushort4 FragmentA;
typedef ushort4 FragmentB;

#define ROW_LANES 4
INLINE int2 PlaceOfLane(void) { return (int2)(LaneId() % 16, LaneId() / 16); }

INLINE FragmentA LoadA(Staged a, int row, int p) {
  return LoadFour(a, row + LaneId() % 16, p + LaneId() / 16 * 4,
                  /*along_k=*/true);
}
INLINE FragmentB LoadB(Staged b, int row, int p) { return LoadA(b, row, p); }

INLINE int2 ResultPosition(int i) {
  return (int2)(LaneId() % 16, LaneId() / 16 * 4 + i);
}

#ifdef STAND_IN

INLINE int2 PlaceInA(int row, int p) { return (int2)(p / 4 * 16 + row, p % 4); }
INLINE int2 PlaceInB(int column, int p) { return PlaceInA(column, p); }

#else

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

INLINE void Mma(FragmentA a, FragmentB b, Accumulator* d) {
#if INPUT_IS(Half)
  const float4 sums = __builtin_amdgcn_mfma_f32_16x16x16f16(
      as_half4(b), as_half4(a), vload4(0, d), 0, 0, 0);
#elif INPUT_IS(Bfloat16)
  const float4 sums = __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(
      as_short4(b), as_short4(a), vload4(0, d), 0, 0, 0);
#elif defined(__gfx908__) || defined(__gfx90a__)
  int4 sums = __builtin_amdgcn_mfma_i32_16x16x16i8(as_int(b.lo), as_int(a.lo),
                                                   vload4(0, d), 0, 0, 0);
  sums = __builtin_amdgcn_mfma_i32_16x16x16i8(as_int(b.hi), as_int(a.hi), sums,
                                              0, 0, 0);
#else
  const int4 sums = __builtin_amdgcn_mfma_i32_16x16x32_i8(
      as_long(b), as_long(a), vload4(0, d), 0, 0, 0);
#endif
  vstore4(sums, 0, d);
}

#endif

#include "clblast/kernels/gemm/matrix_core/main_loop.cl"
