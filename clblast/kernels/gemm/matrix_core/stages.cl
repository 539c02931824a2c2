// The main loop's operands in local memory. A stage has TILE_K steps of k of
// A's TILE_M rows and then of B's TILE_N, each lying as it does in global
// memory. It needs a vendor's CopyChunk() and CommitStage().
//
// A_ALONG_K, B_ALONG_K  1 if the operand's neighbours in memory run along k

#include "clblast/kernels/gemm/task.cl"

#define WORK_ITEMS (SUB_GROUP_SIZE * SUB_GROUPS_M * SUB_GROUPS_N)

// The elements of one copy. Narrow types are aligned to 16 bytes.
#define CHUNK (CONVERTS ? 16 / (int)sizeof(Element) : 1)

// Fragments are read with no bank conflict: doubles' lines are padded, and
// narrow types', for which local memory is short, have their chunks swizzled.
#define PADDING(along_k) (CONVERTS ? 0 : (along_k) ? 4 : 4 / PARTS)
#define LINE(width, along_k) (((along_k) ? TILE_K : (width)) + PADDING(along_k))
#define STAGED(width, along_k) \
  (((along_k) ? (width) : TILE_K) * LINE(width, along_k))
#define A_ELEMENTS STAGED(TILE_M, A_ALONG_K)
#define STAGE_ELEMENTS (A_ELEMENTS + STAGED(TILE_N, B_ALONG_K))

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
  if (CONVERTS) place ^= line % 8 / (8 / chunks) * CHUNK;
  return staged.data + line * length + place;
}

INLINE local Element* StagedAt(Staged staged, int row, int p) {
  return staged.along_k ? InLine(staged, row, p) : InLine(staged, p, row);
}

// Starts to copy this work-item's share of the columns from p on; zeros from
// `end` on, and below the operand's last row, unless it is known to be whole.
INLINE void CopyOperand(Staged staged, Matrix operand, int p, int end,
                        bool is_whole) {
  const bool along_k = staged.along_k;
  const uint chunks_per_line = (along_k ? TILE_K : staged.width) / CHUNK;
  const int lines_per_pass = WORK_ITEMS / chunks_per_line;
  const int place = (uint)get_local_id(0) % chunks_per_line * CHUNK;
  const int line = (uint)get_local_id(0) / chunks_per_line;
  const int2 size = (int2)(operand.rows, end - p);
  const int2 left = (along_k ? size.yx : size) - (int2)(place, line);
  const int bytes =
      (is_whole ? CHUNK : clamp(left.x, 0, CHUNK)) * (int)sizeof(Element);

  const long stride = along_k ? operand.row_stride : operand.column_stride;
  const global Element* from =
      operand.data + (place + line * stride) + (along_k ? p : p * stride);

  UNROLL for (int i = 0; i < (along_k ? staged.width : TILE_K);
              i += lines_per_pass) {
    CopyChunk(InLine(staged, line + i % 8, place) +
                  i / 8 * 8 * LINE(staged.width, along_k),
              from, is_whole || i < left.y ? bytes : 0);
    from += lines_per_pass * stride;
  }
}

// A is never conjugated: B and the accumulators are, in its place.
INLINE Staged StagedA(Task task, local Element* stage) {
  const Staged staged = {stage, TILE_M, A_ALONG_K, false};
  return staged;
}

INLINE Staged StagedB(Task task, local Element* stage) {
  const Staged staged = {stage + A_ELEMENTS, TILE_N, B_ALONG_K,
                         Has(task.a, kConjugated) != Has(task.b, kConjugated)};
  return staged;
}

// One stage's copies, of which there are none past the task's end.
INLINE void CopyStage(Task task, int p, local Element* stage) {
  const int end = task.depth.end;
  // Narrow types' products are so quick that even the tests for edges show.
  if (CONVERTS && p + TILE_K <= end && task.a.rows == TILE_M &&
      task.b.rows == TILE_N) {
    CopyOperand(StagedA(task, stage), task.a, p, end, /*is_whole=*/true);
    CopyOperand(StagedB(task, stage), task.b, p, end, /*is_whole=*/true);
  } else if (p < end) {
    CopyOperand(StagedA(task, stage), task.a, p, end, /*is_whole=*/false);
    CopyOperand(StagedB(task, stage), task.b, p, end, /*is_whole=*/false);
  }
  CommitStage();
}
