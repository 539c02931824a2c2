// Asynchronous copies of operands to local memory, for the mma.sync kernels. A
// stage has DEPTH steps of k of A's MWG rows and then of B's NWG, each lying as
// it does in global memory.
//
// A_ALONG_K, B_ALONG_K  1 if the operand's neighbours in memory run along k

#ifndef CLBLAST_KERNELS_GEMM_MMA_STAGES_CL_
#define CLBLAST_KERNELS_GEMM_MMA_STAGES_CL_

#include "clblast/kernels/gemm/task.cl"

#define ITEMS (32 * ROW_WARPS * COLUMN_WARPS)

// The elements of one copy. Half is aligned to 16 bytes.
#define CHUNK (HALF ? 8 : 1)

// Fragments are read with no bank conflict: doubles' lines are padded, and
// half's, for which local memory is short, have their chunks shuffled.
#define PADDING(along_k) (HALF ? 0 : (along_k) ? 4 : 4 / PARTS)
#define LINE(width, along_k) (((along_k) ? DEPTH : (width)) + PADDING(along_k))
#define STAGED(width, along_k) \
  (((along_k) ? (width) : DEPTH) * LINE(width, along_k))
#define A_ELEMENTS STAGED(MWG, A_ALONG_K)
#define STAGE_ELEMENTS (A_ELEMENTS + STAGED(NWG, B_ALONG_K))

// A staged operand.
typedef struct {
  local Element* data;
  int width;
  bool along_k;
  bool is_conjugated;
} Staged;

INLINE local Element* InLine(Staged staged, uint line, uint place) {
  const uint length = LINE(staged.width, staged.along_k);
  const uint chunks = MIN(length / CHUNK, 8);
  if (HALF) place ^= line % 8 / (8 / chunks) * CHUNK;
  return staged.data + line * length + place;
}

INLINE local Element* StagedAt(Staged staged, int row, int p) {
  return staged.along_k ? InLine(staged, row, p) : InLine(staged, p, row);
}

// Copies `bytes` of a chunk, and fills the rest with zeros.
INLINE void CopyChunk(local Element* to, const global Element* from,
                      int bytes) {
#if PRECISION == 64
  __asm__ volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 8, %2;"
#else
  __asm__ volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"
#endif
                   ::"r"((uint)(ulong)to),
                   "l"(from), "r"(bytes));
}

// Starts to copy this item's share of the columns from p on; zeros from `end`
// on, and below the operand's last row, unless it is known to be whole.
INLINE void CopyOperand(Staged staged, Matrix operand, int p, int end,
                        bool is_whole) {
  const bool along_k = staged.along_k;
  const uint chunks_per_line = (along_k ? DEPTH : staged.width) / CHUNK;
  const int lines_per_pass = ITEMS / chunks_per_line;
  const int place = (uint)get_local_id(0) % chunks_per_line * CHUNK;
  const int line = (uint)get_local_id(0) / chunks_per_line;
  const int2 size = (int2)(operand.rows, end - p);
  const int2 left = (along_k ? size.yx : size) - (int2)(place, line);
  const int bytes =
      (is_whole ? CHUNK : clamp(left.x, 0, CHUNK)) * (int)sizeof(Element);

  const long stride = along_k ? operand.row_stride : operand.column_stride;
  const global Element* from =
      operand.data + (place + line * stride) + (along_k ? p : p * stride);

  UNROLL for (int i = 0; i < (along_k ? staged.width : DEPTH);
              i += lines_per_pass) {
    CopyChunk(InLine(staged, line + i % 8, place) +
                  i / 8 * 8 * LINE(staged.width, along_k),
              from, is_whole || i < left.y ? bytes : 0);
    from += lines_per_pass * stride;
  }
}

INLINE Staged StagedA(Task task, local Element* stage) {
  const Staged staged = {stage, MWG, A_ALONG_K, Has(task.a, kConjugated)};
  return staged;
}

INLINE Staged StagedB(Task task, local Element* stage) {
  const Staged staged = {stage + A_ELEMENTS, NWG, B_ALONG_K,
                         Has(task.b, kConjugated)};
  return staged;
}

// One group of copies, which is empty past the task's end.
INLINE void CopyStage(Task task, int p, local Element* stage) {
  const int end = task.depth.end;
  // Half's products are so quick that even the tests for edges show.
  if (HALF && p + DEPTH <= end && task.a.rows == MWG && task.b.rows == NWG) {
    CopyOperand(StagedA(task, stage), task.a, p, end, /*is_whole=*/true);
    CopyOperand(StagedB(task, stage), task.b, p, end, /*is_whole=*/true);
  } else if (p < end) {
    CopyOperand(StagedA(task, stage), task.a, p, end, /*is_whole=*/false);
    CopyOperand(StagedB(task, stage), task.b, p, end, /*is_whole=*/false);
  }
  __asm__ volatile("cp.async.commit_group;");
}

// Until all but the last `pending` groups have arrived, for every item.
#define WAIT_FOR_STAGES(pending)                                         \
  __asm__ volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory"); \
  barrier(CLK_LOCAL_MEM_FENCE)

#endif  // CLBLAST_KERNELS_GEMM_MMA_STAGES_CL_
