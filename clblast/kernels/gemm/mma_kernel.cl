// The main loop of the mma.sync kernels. ROW_WARPS x COLUMN_WARPS warps share a
// tile, and STAGES stages of its operands are on their way. The file that
// includes this one has
//
//   STEP                the steps of k in one instruction
//   Fragments           a warp's operands for those, from ReadFragments()
//   Sums                one of its STRIPS strips, for MultiplyFragments() and
//   StoreSums()

#ifndef CLBLAST_KERNELS_GEMM_MMA_KERNEL_CL_
#define CLBLAST_KERNELS_GEMM_MMA_KERNEL_CL_

kernel GROUP_SIZE(ITEMS) void GemmMma(GEMM_PARAMETERS) {
  local Element stages[STAGES][STAGE_ELEMENTS] ALIGNED(128);
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const Task task = FindTask(gemm, get_group_id(0), DEPTH);
  if (!task.is_needed) return;
  const int warp = get_local_id(0) / 32;
  const int2 corner =
      (int2)(warp % ROW_WARPS * WARP_ROWS, warp / ROW_WARPS * WARP_COLUMNS);
  const int begin = task.depth.begin;
  const int end = task.depth.end;

  NO_UNROLL for (int s = 0; s < STAGES; ++s) {
    CopyStage(task, begin + s * DEPTH, stages[s]);
  }
  Sums sums[STRIPS];
  UNROLL for (int i = 0; i < STRIPS; ++i) sums[i] = (Sums){0};
  WAIT_FOR_STAGES(STAGES - 1);
  int stage = 0;
  Fragments next = ReadFragments(StagedA(task, stages[0]),
                                 StagedB(task, stages[0]), corner, 0);
  // Fragments are read one instruction ahead, so a stage is free for the next
  // copy while its last ones are multiplied.
  NO_UNROLL for (int p = begin; p < end; p += DEPTH) {
    local Element* spent = stages[stage];
    UNROLL for (int q = STEP; q <= DEPTH; q += STEP) {
      const Fragments fragments = next;
      if (q == DEPTH) {
        WAIT_FOR_STAGES(STAGES - 2);
        stage = stage + 1 == STAGES ? 0 : stage + 1;
      }
      next = ReadFragments(StagedA(task, stages[stage]),
                           StagedB(task, stages[stage]), corner, q % DEPTH);
      if (q == DEPTH) CopyStage(task, p + STAGES * DEPTH, spent);
      MultiplyFragments(fragments, sums);
    }
  }
  // The strips take turns in the same registers, which keeps the code small.
  NO_UNROLL for (int number = 0; number < STRIPS; ++number) {
    StoreSums(task, corner, number, sums[0]);
    UNROLL for (int i = 1; i < STRIPS; ++i) sums[i - 1] = sums[i];
  }
}

#endif  // CLBLAST_KERNELS_GEMM_MMA_KERNEL_CL_
