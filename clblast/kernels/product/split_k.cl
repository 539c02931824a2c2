// The last step of split-K on a GPU: adds the splits' sums in a fixed order,
// with WAYS work-items for each element, and writes C.

#include "clblast/kernels/product/partials.cl"

kernel GROUP_SIZE(ROWS* WAYS) void ReduceSplitK(PARTIALS_PARAMETERS) {
  local Value sums[WAYS][ROWS];
  const Partials partials = PARTIALS_FROM_PARAMETERS;
  const Share share = FindShare(partials);
  const Output output = share.output;
  const int x = LocalId() % ROWS;
  const int way = LocalId() / ROWS;
  const uint element = share.first + x;
  const uint row = element % (uint)output.c.rows;
  const uint column = element / (uint)output.c.rows;
  const global Value* from = share.sums + element;
  const bool is_needed = element < share.size &&
                         IsStored(output.c, row, column) &&
                         !ChangesNothing(output.epilogue);
  Value sum = ZERO;
  if (is_needed && !IsZero(output.epilogue.alpha)) {
#pragma unroll 8
    for (int split = way; split < splits; split += WAYS) {
      sum += from[(long)split * share.size];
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
