// The last step of split-K: adds the splits' sums in a fixed order, and writes
// C. A work-group has ROWS elements: on a GPU with WAYS work-items for each,
// and on a CPU with one for all.

#include "clblast/kernels/common/output.cl"

kernel GROUP_SIZE(CPU ? 1 : ROWS* WAYS) void ReduceSplitK(
    const global uchar* scratch, long first_byte, long splits,
    global OutputElement* c, MatrixLayout c_layout, const global long* table,
    Value alpha, long alpha_table, Value beta,
    long beta_table FUSION_PARAMETERS) {
  const int x = LocalId() % ROWS;
  const int way = LocalId() / ROWS;
  const uint size = c_layout.rows * c_layout.columns;
  const uint groups_per_entry = CEIL_DIV(size, ROWS);
  const uint entry = (uint)get_group_id(0) / groups_per_entry;
  const uint element = (uint)get_group_id(0) % groups_per_entry * ROWS + x;
  uint row = element % (uint)c_layout.rows;
  uint column = element / (uint)c_layout.rows;

  const Epilogue epilogue = {BatchScalar(alpha, table, alpha_table, entry),
                             BatchScalar(beta, table, beta_table, entry)};
  Output output = OpenOutput(c, c_layout, table, entry, epilogue);
#if FUSED
  output.fusion = FusionOfEntry((Fusion)FUSION_FROM_PARAMETERS, table, entry);
#endif
  const global Value* from = (const global Value*)(scratch + first_byte) +
                             entry * splits * size + element;

#if CPU
  if (ChangesNothing(epilogue)) return;
  if (IsZero(epilogue.alpha)) splits = 0;
  const int count = min((uint)ROWS, size - element);
  Value sums[ROWS];
  for (int i = 0; i < count; ++i) sums[i] = ZERO;
  NO_UNROLL for (long split = 0; split < splits; ++split) {
    for (int i = 0; i < count; ++i) sums[i] += from[split * size + i];
  }
  NO_UNROLL for (int i = 0; i < count; ++i) {
    StoreResult(output, row, column, sums[i]);
    if (++row < c_layout.rows) continue;
    row = 0;
    ++column;
  }
#else
  local Value sums[WAYS][ROWS];
  const bool is_needed = element < size && IsStored(output.c, row, column) &&
                         !ChangesNothing(epilogue);
  Value sum = ZERO;
  if (is_needed && !IsZero(epilogue.alpha)) {
#pragma unroll 8
    for (int split = way; split < splits; split += WAYS) {
      sum += from[(long)split * size];
    }
  }
  if (WAYS > 1) {
    sums[way][x] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (!is_needed || way > 0) return;
  for (int other = 1; other < WAYS; ++other) sum += sums[other][x];
  StoreResult(output, row, column, sum);
#endif
}
