// The dot product of four int8, for GPUs that have that and no matrix cores.
// Lanes share nothing: each has a row of A, and four of B's columns.

#define MMA_M 8
#define MMA_N 16
#define MMA_K 4
#define SUB_GROUP_SIZE 32
#define LOADS_AHEAD 0

#include "clblast/kernels/gemm/matrix_core/plain_fragments.cl"

typedef uint2 FragmentA;
typedef uint8 FragmentB;

INLINE int2 ResultPosition(int i) {
  return (int2)(LaneId() % 8, LaneId() / 8 + 4 * i);
}

INLINE uint2 LoadLine(Staged staged, int row, int p) {
  return *(const local uint2*)StagedAt(staged, row, p);
}

INLINE FragmentA LoadA(Staged a, int row, int p) {
  return LoadLine(a, row + LaneId() % 8, p);
}

INLINE FragmentB LoadB(Staged b, int row, int p) {
  row += LaneId() / 8;
  return (uint8)(LoadLine(b, row, p), LoadLine(b, row + 4, p),
                 LoadLine(b, row + 8, p), LoadLine(b, row + 12, p));
}

#ifdef STAND_IN

INLINE int2 PlaceInA(int row, int p) { return (int2)(LaneId(), p); }
INLINE int2 PlaceInB(int column, int p) {
  return (int2)(LaneId(), column / 4 * 4 + p);
}

#else

// Of cl_khr_integer_dot_product. Some drivers declare it only for OpenCL C 3.
int __attribute__((overloadable)) dot_4x8packed_ss_int(uint a, uint b);

INLINE int Dot(uint a, uint b, int sum) {
#ifdef __AMDGCN__
  return __builtin_amdgcn_sdot4(a, b, sum, false);
#else
  return sum + dot_4x8packed_ss_int(a, b);
#endif
}

INLINE void Mma(FragmentA a, FragmentB b, int* d) {
  d[0] = Dot(a.y, b.s1, Dot(a.x, b.s0, d[0]));
  d[1] = Dot(a.y, b.s3, Dot(a.x, b.s2, d[1]));
  d[2] = Dot(a.y, b.s5, Dot(a.x, b.s4, d[2]));
  d[3] = Dot(a.y, b.s7, Dot(a.x, b.s6, d[3]));
}

#endif

#include "clblast/kernels/gemm/matrix_core/main_loop.cl"
