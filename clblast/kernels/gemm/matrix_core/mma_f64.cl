// Hopper's mma.m16n8k4 for doubles, whose arithmetic is IEEE's. Of 8 rows by 4
// steps of k, lane l has (l / 4, l % 4). Its stages need more local memory than
// other targets are granted, hence the mark for drivers/nvidia.cc.

#define MMA_M 16
#define MMA_N 8
#define MMA_K 4
#define TRANSPOSED 0

#include "clblast/kernels/gemm/matrix_core/nvidia_accumulators.cl"
#include "clblast/kernels/gemm/matrix_core/nvidia_copies.cl"
#include "clblast/kernels/gemm/matrix_core/stages.cl"

typedef double2 FragmentA;
typedef double FragmentB;

INLINE FragmentB LoadB(Staged b, int row, int p) {
  const int lane = get_local_id(0) % 32;
  return *StagedAt(b, row + lane / 4, p + lane % 4);
}

INLINE FragmentA LoadA(Staged a, int row, int p) {
  return (double2)(LoadB(a, row, p), LoadB(a, row + 8, p));
}

INLINE void Mma(FragmentA a, FragmentB b, double* d) {
  __asm__ volatile(
      "//@mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64"
      " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
      : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
      : "d"(a.x), "d"(a.y), "d"(b));
}

#include "clblast/kernels/gemm/matrix_core/main_loop.cl"
