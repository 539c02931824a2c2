// DGEMM and ZGEMM on Hopper's FP64 tensor cores, whose arithmetic is IEEE's.
// The stages need more local memory than other targets are granted, and so the
// instruction is behind "//@": see cache/hopper_ptx.h.
//
// An instruction takes 16 rows of A and 8 columns of B. For real numbers it is
// 4 deep, and an item has two of A and one of B. For complex ones it is 8 deep,
// and an item has a + b i of A as the square (a, -b; b, a), and one of B as a
// column.

#include "clblast/kernels/gemm/fragments.cl"
#include "clblast/kernels/gemm/mma_stages.cl"

#define STEP 4
#define WARP_ROWS (MWG / ROW_WARPS)
#define WARP_COLUMNS (NWG / COLUMN_WARPS)
#define STRIPS (WARP_ROWS / STRIP_ROWS)

// A is by columns.
typedef struct {
  double a[STRIPS][2 * PARTS];
  double b[WARP_COLUMNS / 8][PARTS];
} Fragments;

typedef struct {
  double at[WARP_COLUMNS / 2];
} Sums;

// Integer units do this, and leave those for doubles free.
INLINE double NegateIf(bool condition, double x) {
  int2 words = as_int2(x);
  words.y ^= condition ? INT_MIN : 0;
  return as_double(words);
}

// An instruction's operands are neighbouring registers. If the assembler sees
// that two hold the same bits, it moves them about for every instruction. It
// cannot know that this group number is zero.
INLINE double CopyOf(double x) {
  return as_double(as_int2(x) ^ (int2)((int)get_group_id(1)));
}

// This item's value, of the 8 rows by 4 steps of k from (row, p) on.
INLINE Value ReadValue(Staged staged, int row, int p) {
  const int lane = get_local_id(0) % 32;
  return *StagedAt(staged, row + lane / 4, p + lane % 4);
}

// A is never conjugated: B and the sums are, in its place.
INLINE Fragments ReadFragments(Staged a, Staged b, int2 corner, int p) {
  Fragments f;
  UNROLL for (int j = 0; j < WARP_COLUMNS / 8; ++j) {
    const Value value = ReadValue(b, corner.y + 8 * j, p);
    f.b[j][0] = RealPart(value);
#if COMPLEX
    f.b[j][1] = NegateIf(a.is_conjugated != b.is_conjugated, value.y);
#endif
  }
  UNROLL for (int i = 0; i < STRIPS; ++i) {
    const int row = corner.x + STRIP_ROWS * i;
#if COMPLEX
    const Value z = ReadValue(a, row, p);
    f.a[i][0] = z.x;
    f.a[i][1] = z.y;
    f.a[i][2] = NegateIf(true, CopyOf(z.y));
    f.a[i][3] = CopyOf(z.x);
#else
    f.a[i][0] = ReadValue(a, row, p);
    f.a[i][1] = ReadValue(a, row + 8, p);
#endif
  }
  return f;
}

INLINE void MultiplyFragments(Fragments f, Sums sums[STRIPS]) {
  UNROLL for (int i = 0; i < STRIPS; ++i) {
    UNROLL for (int j = 0; j < WARP_COLUMNS / 8; ++j) {
      double* d = sums[i].at + 4 * j;
#if !COMPLEX
      __asm__ volatile(
          "//@mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64"
          " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
          : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
          : "d"(f.a[i][0]), "d"(f.a[i][1]), "d"(f.b[j][0]));
#else
      __asm__ volatile(
          "//@mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64"
          " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
          : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
          : "d"(f.a[i][0]), "d"(f.a[i][1]), "d"(f.a[i][2]), "d"(f.a[i][3]),
            "d"(f.b[j][0]), "d"(f.b[j][1]));
#endif
    }
  }
}

INLINE void StoreSums(Task task, int2 corner, int number, Sums sums) {
  Value strip[WARP_COLUMNS / 2 / PARTS];
  UNROLL for (int i = 0; i < WARP_COLUMNS / 2 / PARTS; ++i) {
    strip[i] = ConjugateIf(Has(task.a, kConjugated), FragmentValue(sums.at, i));
  }
  StoreStrip(task.output, corner.x + STRIP_ROWS * number, corner.y, strip,
             WARP_COLUMNS / 2 / PARTS);
}

#include "clblast/kernels/gemm/mma_kernel.cl"
