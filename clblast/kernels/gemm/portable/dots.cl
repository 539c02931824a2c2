// GEMM for products that would leave a tile nearly empty: each work-item finds
// one element of C, from general operands where they are.

#include "clblast/kernels/gemm/task.cl"

// The terms whose loads are in flight together.
#define BURST 4

kernel GROUP_SIZE(WORK_ITEMS) void GemmDots(GEMM_PARAMETERS) {
  const uint element = get_global_id(0);
  if (element >= layout.tasks) return;
  const uint line = element / (uint)layout.c.rows;
  const uint row = element - line * (uint)layout.c.rows;
  const uint entry = line / (uint)layout.c.columns;
  const uint column = line - entry * (uint)layout.c.columns;

  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const Output output = FinalOutput(gemm, entry);
  if (ChangesNothing(output.epilogue)) return;
  const Matrix a = OpenMatrix(a_buffer, layout.a, table, entry);
  const Matrix b = OpenMatrix(b_buffer, layout.b, table, entry);
  const int k = IsZero(output.epilogue.alpha) ? 0 : a.columns;
  Value sum = ZERO;
#pragma unroll 2
  for (int first = 0; first < k; first += BURST) {
    Value x[BURST];
    Value y[BURST];
    UNROLL for (int p = 0; p < BURST; ++p) {
      x[p] = first + p < k ? PlainAt(a, row, first + p) : ZERO;
      y[p] = first + p < k ? PlainAt(b, column, first + p) : ZERO;
    }
    UNROLL for (int p = 0; p < BURST; ++p) sum = MultiplyAdd(x[p], y[p], sum);
  }
  StoreResult(output, row, column, sum);
}
