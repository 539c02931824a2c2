// GEMM on a GPU where C has at most LINES columns or rows, which is bound by
// reading the large operand. Each element of that goes straight to registers,
// and serves every line of the small one. A work-item has ITEM_ROWS rows, and
// shares their terms with others, so that one launch fills the device.

#define STRUCTURED 0

#include "clblast/kernels/gemm/task.cl"

#define SUMS (LINES * ITEM_ROWS)

// A work-item's rows are `across` apart, and its steps of k `along`.
typedef struct {
  uint across;
  uint along;
  uint row;
  uint step;
} Share;

// Neighbouring work-items read neighbours in memory.
INLINE Share FindShare(Matrix large, uint tile_rows) {
  const uint across = tile_rows / ITEM_ROWS, along = WORK_ITEMS / across;
  const bool is_down = large.row_stride == 1;
  const uint run = is_down ? across : along;
  const uint fast = LocalId() & (run - 1), slow = LocalId() / run;
  const Share share = {across, along, is_down ? fast : slow,
                       is_down ? slow : fast};
  return share;
}

// The last row stands in for those below it.
INLINE uint RowOffset(Matrix operand, uint row) {
  return min(row, (uint)operand.rows - 1) * (uint)operand.row_stride;
}

INLINE void AddTerms(Matrix large, Matrix small, Range depth, Share share,
                     Value sums[SUMS]) {
  uint rows[ITEM_ROWS], lines[LINES];
  UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
    rows[i] = RowOffset(large, share.row + i * share.across);
  }
  UNROLL for (int j = 0; j < LINES; ++j) lines[j] = RowOffset(small, j);
  const uint end = depth.end;
  NO_UNROLL for (uint first = depth.begin + share.step; first < end;
                 first += BURST * share.along) {
    Value x[BURST * ITEM_ROWS], y[BURST * LINES];
    UNROLL FOR_EACH(s, BURST, {
      // Past the end they repeat the last, since loads under many conditions
      // are not overlapped.
      const ulong p = min(first + s * share.along, end - 1);
      const global Element* a = large.data + p * (uint)large.column_stride;
      const global Element* b = small.data + p * (uint)small.column_stride;
      UNROLL for (int i = 0; i < ITEM_ROWS; ++i) x[s * ITEM_ROWS + i] =
          a[rows[i]];
      UNROLL for (int j = 0; j < LINES; ++j) y[s * LINES + j] = b[lines[j]];
    });
    FinishBurst();
    UNROLL FOR_EACH(s, BURST, {
      if (first + s * share.along < end) {
        UNROLL for (int e = 0; e < SUMS; ++e) {
          sums[e] = MultiplyAdd(x[s * ITEM_ROWS + e % ITEM_ROWS],
                                y[s * LINES + e / ITEM_ROWS], sums[e]);
        }
      }
    });
  }
}

kernel GROUP_SIZE(WORK_ITEMS) void GemmThin(GEMM_PARAMETERS, long is_tall) {
  // For each result, what its work-items have, and padding against conflicts.
  local Value parts[SUMS * (WORK_ITEMS + MAX_ACROSS)];
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const Task task = FindTask(gemm, get_group_id(0), 1);
  if (!task.is_needed) return;
  const uint tile_rows = is_tall ? layout.tile_rows : layout.tile_columns;
  const Matrix large = is_tall ? task.a : task.b;
  const Matrix small = is_tall ? task.b : task.a;
  const Share share = FindShare(large, tile_rows);
  Value sums[SUMS];
  UNROLL for (int e = 0; e < SUMS; ++e) sums[e] = ZERO;
  AddTerms(large, small, task.depth, share, sums);

  const uint pitch = share.along + 1;
  UNROLL for (int e = 0; e < SUMS; ++e) {
    parts[(e * share.across + share.row) * pitch + share.step] = sums[e];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  NO_UNROLL for (uint result = LocalId(); result < tile_rows * (uint)small.rows;
                 result += WORK_ITEMS) {
    Value total = ZERO;
#pragma unroll 8
    for (uint i = 0; i < share.along; ++i) total += parts[result * pitch + i];
    const uint row = result & (tile_rows - 1), line = result / tile_rows;
    StoreResult(task.output, is_tall ? row : line, is_tall ? line : row, total);
  }
}
