// The portable GEMM for small and skinny problems. It reads the operands where
// they are, whatever their strides and structure, DEPTH steps of k at a time.
// The tile is square: MWG = NWG.

#include "clblast/kernels/gemm/register_tile.cl"

// Padding spreads a transposing store over the banks, and keeps runs aligned.
#define LINE (MWG + PADDING)
#define SHARE CEIL_DIV(MWG* DEPTH, ITEMS)

// Which (row, k) is this item's i-th to move. Neighbouring items take
// neighbouring addresses.
INLINE int2 SharePosition(Matrix operand, int i) {
  const uint e = (uint)get_local_id(0) + i * ITEMS;
  return operand.row_stride == 1 ? (int2)(e % MWG, e / MWG)
                                 : (int2)(e / DEPTH, e % DEPTH);
}

INLINE bool IsInShare(int i) {
  return MWG * DEPTH % ITEMS == 0 || get_local_id(0) + i * ITEMS < MWG * DEPTH;
}

// Loads this item's share of the DEPTH columns from p on; zeros from `end` on.
INLINE void Fetch(Matrix operand, bool is_plain, long p, long end,
                  Value share[SHARE]) {
  const Matrix block = Block(operand, 0, p, MWG, end - p);
  if (is_plain) {
    const int last_row = block.rows - 1;
    const int depth = min(block.columns, (long)DEPTH);
    UNROLL for (int i = 0; i < SHARE; ++i) {
      const int2 at = SharePosition(operand, i);
      // Rows past the edge repeat the last: their sums are never stored.
      share[i] = IsInShare(i) && at.y < depth
                     ? PlainAt(block, min(at.x, last_row), at.y)
                     : ZERO;
    }
    return;
  }
  // A loop over a copy keeps the code small, and the share in registers.
  Value copy[SHARE];
  NO_UNROLL for (int i = 0; i < SHARE; ++i) {
    const int2 at = SharePosition(operand, i);
    copy[i] = At(block, at.x, at.y);
  }
  UNROLL for (int i = 0; i < SHARE; ++i) share[i] = copy[i];
}

INLINE void Stage(Matrix operand, const Value share[SHARE], local Value* to) {
  UNROLL for (int i = 0; i < SHARE; ++i) {
    const int2 at = SharePosition(operand, i);
    if (IsInShare(i)) to[at.y * LINE + at.x] = share[i];
  }
}

kernel GROUP_SIZE(ITEMS) void GemmDirect(GEMM_PARAMETERS) {
  local Value a_staged[DEPTH * LINE] ALIGNED(16);
  local Value b_staged[DEPTH * LINE] ALIGNED(16);
#if ONLY_DECLINED_TASKS
  // Behind the tensor cores, whose kernel notes the tasks that it has left.
  if (!((global uint*)(scratch + layout.notes))[get_group_id(0)]) return;
#endif
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const Task task = FindTask(gemm, get_group_id(0), DEPTH);
  const int2 item = ItemPosition();
  const bool a_is_plain = IsPlain(task.a);
  const bool b_is_plain = IsPlain(task.b);
  const long end = task.depth.end;

  Value sums[ITEM_COLUMNS][ITEM_ROWS];
  ClearSums(sums);
  // Each round fetches from p on while it multiplies what the last one fetched.
  for (long p = task.depth.begin; p < end + DEPTH; p += DEPTH) {
    Value a_share[SHARE];
    Value b_share[SHARE];
    Fetch(task.a, a_is_plain, p, end, a_share);
    Fetch(task.b, b_is_plain, p, end, b_share);
    if (p > task.depth.begin) {
#pragma unroll UNROLLED_DEPTH
      for (int q = 0; q < DEPTH; ++q) {
        Value a[ITEM_ROWS];
        Value b[ITEM_COLUMNS];
        ReadRows(a_staged + q * LINE, item, a);
        ReadColumns(b_staged + q * LINE, item, b);
        AddOuterProduct(a, b, sums);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    Stage(task.a, a_share, a_staged);
    Stage(task.b, b_share, b_staged);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (task.is_needed) StoreTile(task.output, item, sums);
}
