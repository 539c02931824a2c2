// Finishes a product that was cut along k: adds the slices in a fixed order and
// writes C. A group has ROWS elements, and shares their slices out WAYS ways.

#include "clblast/kernels/gemm/task.cl"

kernel GROUP_SIZE(ROWS* WAYS) void SumSlices(GEMM_PARAMETERS) {
  local Value sums[WAYS][ROWS];
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const int x = get_local_id(0) % ROWS;
  const int way = get_local_id(0) / ROWS;
  const long size = layout.c.rows * layout.c.columns;
  const uint groups_per_item = CEIL_DIV(size, ROWS);
  const uint item = (uint)get_group_id(0) / groups_per_item;
  const uint element = (uint)get_group_id(0) % groups_per_item * ROWS + x;

  const Output output = FinalOutput(gemm, item);
  const long row = element % (uint)layout.c.rows;
  const long column = element / (uint)layout.c.rows;
  const bool is_needed = element < size && IsStored(output.c, row, column) &&
                         !(IsZero(output.alpha) && IsOne(output.beta));
  Value sum = ZERO;
  if (is_needed) {
    const global Value* slices = PartialSums(gemm, item, 0) + element;
#pragma unroll 4
    for (int slice = way; slice < layout.slices; slice += WAYS) {
      sum += slices[slice * size];
    }
  }
  if (WAYS > 1) {
    sums[way][x] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (!is_needed || way > 0) return;
  for (int other = 1; other < WAYS; ++other) sum += sums[other][x];
  StoreResult(output, row, column, sum);
}
