// The last step of split-K: adds the splits' sums in a fixed order, and writes
// C. A work-group has ROWS elements: on a GPU with WAYS work-items for each,
// and on a CPU with one for all.

#include "clblast/kernels/common/output.cl"

#if CPU
// For a run of C's elements, which are counted down its columns.
OUTLINED void AddUpRun(const global Value* partials, long splits, Range run,
                       Output output) {
  const long size = output.c.rows * output.c.columns;
  const int count = run.end - run.begin;
  Value sums[ROWS];
  for (int i = 0; i < count; ++i) sums[i] = ZERO;
  NO_UNROLL for (long split = 0; split < splits; ++split) {
    const global Value* from = partials + split * size + run.begin;
    for (int i = 0; i < count; ++i) sums[i] += from[i];
  }
  uint row = (uint)run.begin % (uint)output.c.rows;
  uint column = (uint)run.begin / (uint)output.c.rows;
  NO_UNROLL for (int i = 0; i < count; ++i) {
    PutResult(output, row, column, ResultAt(output, row, column, sums[i]));
    if (++row < output.c.rows) continue;
    row = 0;
    ++column;
  }
}
#endif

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
  const uint column = element / (uint)c_layout.rows;

  const Epilogue epilogue = {BatchScalar(alpha, table, alpha_table, entry),
                             BatchScalar(beta, table, beta_table, entry)};
  Output output = OpenOutput(c, c_layout, table, entry, epilogue);
#if FUSED
  output.fusion = FusionOfEntry((Fusion)FUSION_FROM_PARAMETERS, table, entry);
#endif
  const global Value* partials =
      (const global Value*)(scratch + first_byte) + entry * splits * size;

#if CPU
  if (ChangesNothing(epilogue)) return;
  if (IsZero(epilogue.alpha)) splits = 0;
  const Range own = {element, min((long)element + ROWS, (long)size)};
  if (FUSED || IsPlain(output.c)) {
    AddUpRun(partials, splits, own, output);
    return;
  }
  // Outside a triangle, the scratch holds whatever was there before.
  NO_UNROLL for (long j = column; j * c_layout.rows < own.end; ++j) {
    const Range rows = StoredRows(output.c, j);
    const long top = j * c_layout.rows;
    const Range run = {max(own.begin, top + rows.begin),
                       min(own.end, top + rows.end)};
    AddUpRun(partials, splits, run, output);
  }
#else
  local Value sums[WAYS][ROWS];
  const uint row = element % (uint)c_layout.rows;
  const global Value* from = partials + element;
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
