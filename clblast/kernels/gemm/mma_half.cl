// HGEMM with mma.sync, summed in float, for NVIDIA's GPUs from Ampere on. The
// instruction's rows run along n, so that an item holds neighbours in a column
// of C.

#include "clblast/kernels/gemm/fragments.cl"
#include "clblast/kernels/gemm/mma_stages.cl"

#define STEP 16
#define WARP_ROWS (MWG / ROW_WARPS)
#define WARP_COLUMNS (NWG / COLUMN_WARPS)

// Squares of 16 rows by 16 steps of k, as four quarters each.
typedef struct {
  uint a[WARP_ROWS / 16][4];
  uint b[WARP_COLUMNS / 16][4];
} Fragments;

#define STRIPS (WARP_COLUMNS / 16)
typedef struct {
  float at[WARP_ROWS / 2];
} Sums;

// Eight items each give the lines of a quarter. The instruction's first operand
// has its quarters in the order of rows, and its second in that of k.
INLINE void ReadSquare(Staged staged, int row, int p, bool is_first_operand,
                       uint quarters[4]) {
  const int lane = get_local_id(0) % 32;
  const int2 order = (int2)(lane / 8 % 2, lane / 16) * 8;
  const int2 at = (is_first_operand ? order : order.yx) +
                  (staged.along_k ? (int2)(lane % 8, 0) : (int2)(0, lane % 8));
  const uint address = (ulong)StagedAt(staged, row | at.x, p | at.y);
  if (staged.along_k) {
    __asm__ volatile(
        "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
        : "=r"(quarters[0]), "=r"(quarters[1]), "=r"(quarters[2]),
          "=r"(quarters[3])
        : "r"(address));
  } else {
    __asm__ volatile(
        "ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
        : "=r"(quarters[0]), "=r"(quarters[1]), "=r"(quarters[2]),
          "=r"(quarters[3])
        : "r"(address));
  }
}

INLINE Fragments ReadFragments(Staged a, Staged b, int2 corner, int p) {
  Fragments fragments;
  UNROLL for (int i = 0; i < WARP_ROWS / 16; ++i) {
    ReadSquare(a, corner.x + 16 * i, p, false, fragments.a[i]);
  }
  UNROLL for (int j = 0; j < WARP_COLUMNS / 16; ++j) {
    ReadSquare(b, corner.y + 16 * j, p, true, fragments.b[j]);
  }
  return fragments;
}

INLINE void MultiplyFragments(Fragments f, Sums sums[STRIPS]) {
  UNROLL for (int j = 0; j < STRIPS; ++j) {
    UNROLL for (int i = 0; i < WARP_ROWS / 8; ++i) {
      float* d = sums[j].at + 4 * i;
      __asm__ volatile(
          "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
          " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
          : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
          : "r"(f.b[j][0]), "r"(f.b[j][1]), "r"(f.b[j][2]), "r"(f.b[j][3]),
            "r"(f.a[i / 2][i % 2 * 2]), "r"(f.a[i / 2][i % 2 * 2 + 1]));
    }
  }
}

INLINE void StoreSums(Task task, int2 corner, int number, Sums sums) {
  StoreStrip(task.output, corner.x, corner.y + 16 * number, sums.at,
             WARP_ROWS / 2);
}

#include "clblast/kernels/gemm/mma_kernel.cl"
