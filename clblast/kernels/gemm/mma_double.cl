// DGEMM and ZGEMM on Hopper's FP64 tensor cores, whose arithmetic is IEEE's.
// The stages need more local memory than other targets are granted, and so the
// instruction is behind "//@": see cache/hopper_ptx.h.

#include "clblast/kernels/gemm/fragments.cl"
#include "clblast/kernels/gemm/mma_stages.cl"

#ifndef STEP
#define STEP 4
#endif
#define WARP_ROWS (MWG / ROW_WARPS)
#define WARP_COLUMNS (NWG / COLUMN_WARPS)

// Of every 8 rows by 4 steps of k, an item has one value.
typedef struct {
  Value a[WARP_ROWS / 8][STEP / 4];
  Value b[WARP_COLUMNS / 8][STEP / 4];
} Fragments;

#define STRIPS (WARP_ROWS / 16)
typedef struct {
  double parts[PARTS][WARP_COLUMNS / 2];
} Sums;

// Integer units do this, and leave those for doubles free.
INLINE double NegateIf(bool condition, double x) {
  int2 words = as_int2(x);
  words.y ^= condition ? INT_MIN : 0;
  return as_double(words);
}

INLINE Value ReadValue(Staged staged, int row, int p) {
  const int lane = get_local_id(0) % 32;
  Value value = *StagedAt(staged, row + lane / 4, p + lane % 4);
#if COMPLEX
  value.y = NegateIf(staged.is_conjugated, value.y);
#endif
  return value;
}

INLINE Fragments ReadFragments(Staged a, Staged b, int2 corner, int p) {
  Fragments fragments;
  UNROLL for (int q = 0; q < STEP / 4; ++q) {
    UNROLL for (int i = 0; i < WARP_ROWS / 8; ++i) {
      fragments.a[i][q] = ReadValue(a, corner.x + 8 * i, p + 4 * q);
    }
    UNROLL for (int j = 0; j < WARP_COLUMNS / 8; ++j) {
      fragments.b[j][q] = ReadValue(b, corner.y + 8 * j, p + 4 * q);
    }
  }
  return fragments;
}

INLINE double PartOf(Value value, int part) {
  return part == 0 ? RealPart(value) : ImaginaryPart(value);
}

// Adds the product of one part of A and one of B: i times i is -1.
INLINE void MultiplyParts(Fragments f, int a_part, int b_part,
                          Sums sums[STRIPS]) {
  UNROLL for (int i = 0; i < STRIPS; ++i) {
    UNROLL for (int j = 0; j < WARP_COLUMNS / 8; ++j) {
      double* d = sums[i].parts[(a_part + b_part) % 2] + 4 * j;
#if STEP == 4
      __asm__ volatile(
          "//@mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64"
          " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
          : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
          : "d"(PartOf(f.a[2 * i][0], a_part)),
            "d"(PartOf(f.a[2 * i + 1][0], a_part)),
            "d"(NegateIf(a_part + b_part == 2, PartOf(f.b[j][0], b_part))));
#else
      __asm__ volatile(
          "//@mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64"
          " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
          : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
          : "d"(PartOf(f.a[2 * i][0], a_part)),
            "d"(PartOf(f.a[2 * i + 1][0], a_part)),
            "d"(PartOf(f.a[2 * i][1], a_part)),
            "d"(PartOf(f.a[2 * i + 1][1], a_part)),
            "d"(NegateIf(a_part + b_part == 2, PartOf(f.b[j][0], b_part))),
            "d"(NegateIf(a_part + b_part == 2, PartOf(f.b[j][1], b_part))));
#endif
    }
  }
}

INLINE void MultiplyFragments(Fragments fragments, Sums sums[STRIPS]) {
  UNROLL for (int product = 0; product < PARTS * PARTS; ++product) {
    MultiplyParts(fragments, product / PARTS, product % PARTS, sums);
  }
}

INLINE void StoreSums(Output output, int2 corner, int number, Sums sums) {
  Value strip[WARP_COLUMNS / 2];
  UNROLL for (int e = 0; e < WARP_COLUMNS / 2; ++e) {
    strip[e] = FromParts(sums.parts[0][e], sums.parts[PARTS - 1][e]);
  }
  StoreStrip(output, corner.x + 16 * number, corner.y, strip, WARP_COLUMNS / 2);
}

#include "clblast/kernels/gemm/mma_kernel.cl"
