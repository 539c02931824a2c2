// Hopper's mma.m16n8k8 for doubles, as a complex product of 8 x 8 x 4. Lane l
// has element (l / 4, l % 4) of each operand: x + y i of A as the real matrix
// (x, -y; y, x), and that of B as a column.

#define MMA_M 8
#define MMA_N 8
#define MMA_K 4
#define TRANSPOSED 0

#include "clblast/kernels/gemm/matrix_core/nvidia_accumulators.cl"
#include "clblast/kernels/gemm/matrix_core/nvidia_copies.cl"
#include "clblast/kernels/gemm/matrix_core/stages.cl"

typedef double4 FragmentA;  // By columns.
typedef double2 FragmentB;

// Integer units do this, and leave those for doubles free.
INLINE double NegateIf(bool condition, double x) {
  return as_double(as_int2(x) ^ (int2)(0, condition ? INT_MIN : 0));
}

// An instruction's operands are neighbouring registers. If the assembler sees
// that two hold the same bits, it moves them about for every instruction. It
// cannot know that this work-group number is zero.
INLINE double CopyOf(double x) {
  return as_double(as_int2(x) ^ (int2)((int)get_group_id(1)));
}

INLINE FragmentB LoadB(Staged b, int row, int p) {
  const int lane = get_local_id(0) % 32;
  const Value z = *StagedAt(b, row + lane / 4, p + lane % 4);
  return (double2)(z.x, NegateIf(b.is_conjugated, z.y));
}

INLINE FragmentA LoadA(Staged a, int row, int p) {
  const Value z = LoadB(a, row, p);
  return (double4)(z.x, z.y, NegateIf(true, CopyOf(z.y)), CopyOf(z.x));
}

INLINE void Mma(FragmentA a, FragmentB b, double* d) {
  __asm__ volatile(
      "//@mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64"
      " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
      : "d"(a.x), "d"(a.y), "d"(a.z), "d"(a.w), "d"(b.x), "d"(b.y));
}

#include "clblast/kernels/gemm/matrix_core/main_loop.cl"
