// Two of NVIDIA's mma.m16n8k16, for half or bfloat16, or of m16n8k32 for int8.
// B is their first operand, so that a lane holds neighbours in a column of C.
// But a decoded A comes first: only a second operand's registers are as a lane
// loads them from one row.

#define MMA_M 16
#define MMA_N 16
#define MMA_K 16
#ifdef DECODED
#define TRANSPOSED 0
#else
#define TRANSPOSED 1
#endif

#include "clblast/kernels/gemm/accumulator.cl"
#include "clblast/kernels/gemm/matrix_core/nvidia_accumulators.cl"
#include "clblast/kernels/gemm/matrix_core/nvidia_copies.cl"

#if INPUT_IS(Int8)
#define KIND "k32.row.col.s32.s8.s8.s32"
#define REGISTER "+r"
#else
#define KIND "k16.row.col.f32" PTX_TYPE(INPUT) PTX_TYPE(INPUT) ".f32"
#define REGISTER "+f"
DEFINE_TO_PAIR(ToElements, INPUT)
#define TO_ELEMENTS ToElements
#endif

#include "clblast/kernels/gemm/matrix_core/stages.cl"

#if TRANSPOSED && TILE_M / SUB_GROUPS_M % 32 != 0
#error A whole strip is stored 32 rows at a time.
#endif

// Four matrices of 8 x 8.
typedef uint4 FragmentA;
typedef uint4 FragmentB;

#define LDMATRIX(how)                                    \
  __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4" how   \
                   ".shared.b16 {%0, %1, %2, %3}, [%4];" \
                   : "=r"(x), "=r"(y), "=r"(z), "=r"(w)  \
                   : "r"(address))

// Each 8 lanes give the lines of one matrix: those of the first operand in the
// order of rows, and those of the second in that of k.
INLINE uint4 LoadSquare(Staged staged, int row, int p, bool is_first_operand) {
  const int lane = get_local_id(0) % 32;
  const int2 order = (int2)(lane / 8 % 2, lane / 16) * 8;
  const int2 at = (is_first_operand ? order : order.yx) +
                  (staged.along_k ? (int2)(lane % 8, 0) : (int2)(0, lane % 8));
  const uint address = (ulong)StagedAt(staged, row | at.x, p | at.y);
  uint x, y, z, w;
  if (staged.along_k) {
    LDMATRIX("");
  } else {
    LDMATRIX(".trans");
  }
  return (uint4)(x, y, z, w);
}

INLINE uint4 LoadA(Staged a, int row, int p) {
  return LoadSquare(a, row, p, false);
}

#define ROW_LANES 4
INLINE int2 PlaceOfLane(void) {
  return (int2)(LocalId() % 32 / 4, LocalId() % 4);
}

INLINE uint4 LoadB(Staged b, int row, int p) {
#ifdef DECODED
  // Four steps in a row of two rows, which is not the instruction's order.
  const int2 at = (int2)(row + PlaceOfLane().x, p + PlaceOfLane().y * 4);
  const uint4 low = *(const local uint4*)StagedAt(b, at.x, at.y & ~7),
              high = *(const local uint4*)StagedAt(b, at.x + 8, at.y & ~7);
  return at.y & 4 ? (uint4)(low.hi, high.hi) : (uint4)(low.lo, high.lo);
#else
  return LoadSquare(b, row, p, true);
#endif
}

INLINE void Mma(FragmentA a, FragmentB b, Accumulator* d) {
  const uint4 first = TRANSPOSED ? b : a.xzyw, second = TRANSPOSED ? a : b;
  UNROLL for (int i = 0; i < 2; ++i, d += 4) {
    const uint2 eight_rows = i == 0 ? second.lo : second.hi;
    __asm__ volatile(
        "mma.sync.aligned.m16n8" KIND
        " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : REGISTER(d[0]), REGISTER(d[1]), REGISTER(d[2]), REGISTER(d[3])
        : "r"(first.x), "r"(first.y), "r"(first.z), "r"(first.w),
          "r"(eight_rows.x), "r"(eight_rows.y));
  }
}

#include "clblast/kernels/gemm/matrix_core/main_loop.cl"
