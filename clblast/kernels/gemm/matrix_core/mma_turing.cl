// NVIDIA's mma.m16n8k8 for half, and two m8n8k16 for int8, from Turing on. Of a
// square of 8 rows by 8 steps of k, lane l has steps 2 (l % 4) and the next of
// row l / 4. B is its first operand, of two such squares.

#define MMA_M 8
#define MMA_N 16
#define MMA_K 8
#define SUB_GROUP_SIZE 32
#define LOADS_AHEAD 0

#include "clblast/kernels/gemm/matrix_core/plain_fragments.cl"

typedef uint FragmentA;
typedef uint2 FragmentB;

#define ROW_LANES 4
INLINE int2 PlaceOfLane(void) { return (int2)(LaneId() / 4, LaneId() % 4); }

INLINE int2 ResultPosition(int i) {
  return (int2)(LaneId() % 4 * 2 + i % 2, LaneId() / 4 + i / 2 * 8);
}

#if defined(STAND_IN) || defined(DECODED)

INLINE FragmentA LoadA(Staged a, int row, int p) {
  return as_uint(
      LoadTwo(a, row + LaneId() / 4, p + LaneId() % 4 * 2, /*along_k=*/true));
}

#else

#define LDMATRIX(how)                                  \
  __asm__ volatile("ldmatrix.sync.aligned.m8n8.x1" how \
                   ".shared.b16 {%0}, [%1];"           \
                   : "=r"(pair)                        \
                   : "r"(address))

// The first 8 lanes give the square's lines.
INLINE FragmentA LoadA(Staged a, int row, int p) {
  const int line = LaneId() % 8;
  const uint address = (ulong)(a.along_k ? StagedAt(a, row + line, p)
                                         : StagedAt(a, row, p + line));
  uint pair;
  if (a.along_k) {
    LDMATRIX("");
  } else {
    LDMATRIX(".trans");
  }
  return pair;
}

#endif

#ifdef STAND_IN

INLINE int2 PlaceInB(int column, int p) {
  return (int2)(column % 8 * 4 + p / 2, column / 8 * 2 + p % 2);
}
INLINE int2 PlaceInA(int row, int p) { return PlaceInB(row, p); }

#else

INLINE void Mma(FragmentA a, FragmentB b, Accumulator* d) {
#if INPUT_IS(Int8)
  UNROLL for (int i = 0; i < 2; ++i, d += 2) {
    __asm__ volatile(
        "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32"
        " {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+r"(d[0]), "+r"(d[1])
        : "r"(i == 0 ? b.x : b.y), "r"(a));
  }
#else
  __asm__ volatile(
      "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"
      " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(b.x), "r"(b.y), "r"(a));
#endif
}

#endif

INLINE FragmentB LoadB(Staged b, int row, int p) {
  return (uint2)(LoadA(b, row, p), LoadA(b, row + 8, p));
}

#include "clblast/kernels/gemm/matrix_core/main_loop.cl"
