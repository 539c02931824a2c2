// The last step of split-K on a CPU: adds the splits' sums in a fixed order,
// and writes C.

#define CPU 1

#include "clblast/kernels/product/partials.cl"

// For a run of C's elements.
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

kernel GROUP_SIZE(1) void ReduceSplitK(PARTIALS_PARAMETERS) {
  const Partials partials = PARTIALS_FROM_PARAMETERS;
  const Share share = FindShare(partials);
  const Output output = share.output;
  if (ChangesNothing(output.epilogue)) return;
  if (IsZero(output.epilogue.alpha)) splits = 0;
  const Range own = {share.first,
                     min((long)share.first + ROWS, (long)share.size)};
  if (FUSED || IsPlain(output.c)) {
    AddUpRun(share.sums, splits, own, output);
    return;
  }
  // Outside a triangle, the scratch holds whatever was there before.
  NO_UNROLL for (long j = share.first / (uint)output.c.rows;
                 j * output.c.rows < own.end; ++j) {
    const Range rows = StoredRows(output.c, j);
    const long top = j * output.c.rows;
    const Range run = {max(own.begin, top + rows.begin),
                       min(own.end, top + rows.end)};
    AddUpRun(share.sums, splits, run, output);
  }
}
