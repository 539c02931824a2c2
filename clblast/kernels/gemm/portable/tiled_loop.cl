// The portable GEMM for large and middling problems. Each turn of its main loop
// multiplies TILE_K steps of k, and fetches the next ones to registers
// meanwhile. The file that includes this one says how, by a Feed:
//
//   Piece, SHARE             a work-item's share of an operand's turn
//   FetchFirst(), Fetch()    load a share, and return the Feed for the next
//   Stage(), LINE            put it in local memory, in lines of that length
//   StoreTile()              writes the results, and is lent A's local memory
//
// STAGE_A, STAGE_B  1 to share the operand through local memory. If not, the
//                   feed's LoadRun() reads it.
// BUFFERS           2 to alternate between two copies, which saves a barrier

// Step p of the turn that starts at step `first`.
INLINE void ReadStep(const local Value* a_staged, const local Value* b_staged,
                     Task task, long first, int p, Value a[ITEM_ROWS],
                     Value b[ITEM_COLUMNS]) {
  const int2 item = ItemPosition();
#if STAGE_A
  ReadRows(a_staged + p * LINE(TILE_M), item, a);
#else
  UNROLL for (int i = 0; i < ITEM_ROWS; i += VECTOR_M) {
    LoadRun(Address(task.a, TileRow(item, i), first + p), VECTOR_M, a + i);
  }
#endif
#if STAGE_B
  ReadColumns(b_staged + p * LINE(TILE_N), item, b);
#else
  UNROLL for (int j = 0; j < ITEM_COLUMNS; j += VECTOR_N) {
    LoadRun(Address(task.b, TileColumn(item, j), first + p), VECTOR_N, b + j);
  }
#endif
}

#define STAGED(is_staged, width) ((is_staged) ? TILE_K * LINE(width) : 1)

kernel GROUP_SIZE(WORK_ITEMS) void GemmTiled(GEMM_PARAMETERS) {
  local Value a_staged[BUFFERS * STAGED(STAGE_A, TILE_M)] ALIGNED(32);
  local Value b_staged[BUFFERS][STAGED(STAGE_B, TILE_N)] ALIGNED(32);
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const Task task = FindTask(gemm, get_group_id(0), TILE_K);

  Value accumulators[ITEM_COLUMNS][ITEM_ROWS];
  Clear(accumulators);
  Piece a_share[SHARE];
  Piece b_share[SHARE];
  Feed a_feed = FetchFirst(task.a, task.depth, TILE_M, a_share);
  Feed b_feed = FetchFirst(task.b, task.depth, TILE_N, b_share);

  // A turn's last step is multiplied in the next, which hides the wait for that
  // one's first.
  Value a[ITEM_ROWS];
  Value b[ITEM_COLUMNS];
  UNROLL for (int i = 0; i < ITEM_ROWS; ++i) a[i] = ZERO;
  UNROLL for (int j = 0; j < ITEM_COLUMNS; ++j) b[j] = ZERO;
  const int turns = CEIL_DIV(task.depth.end - task.depth.begin, TILE_K);
  NO_UNROLL for (int turn = 0; turn < turns; ++turn) {
    local Value* a_now =
        a_staged + (uint)turn % BUFFERS * STAGED(STAGE_A, TILE_M);
    local Value* b_now = b_staged[(uint)turn % BUFFERS];
    if (STAGE_A) Stage(a_feed, TILE_M, a_share, a_now);
    if (STAGE_B) Stage(b_feed, TILE_N, b_share, b_now);
    // Behind the barrier, compilers would put these loads off until the turn's
    // end.
    if (turn + 1 < turns) {
      if (STAGE_A) a_feed = Fetch(a_feed, TILE_M, a_share);
      if (STAGE_B) b_feed = Fetch(b_feed, TILE_N, b_share);
    }
    if (STAGE_A || STAGE_B) barrier(CLK_LOCAL_MEM_FENCE);
    const long first = task.depth.begin + (long)turn * TILE_K;
#pragma unroll UNROLLED_K
    for (int p = 0; p < TILE_K; ++p) {
      AddOuterProduct(a, b, accumulators);
      ReadStep(a_now, b_now, task, first, p, a, b);
    }
    if (BUFFERS == 1 && (STAGE_A || STAGE_B)) barrier(CLK_LOCAL_MEM_FENCE);
  }
  AddOuterProduct(a, b, accumulators);
  StoreTile(task.output, task.is_needed, accumulators, a_staged);
}
