// The main loop's operands in local memory. A stage has TILE_K steps of k of
// A's TILE_M rows and then of B's TILE_N, each lying as it does in global
// memory. A file of copies comes first, with
//
//   CopyChunk()        starts to copy `bytes` of a chunk, and then zeros
//   LandChunk()        ends that, if registers hold the chunk meanwhile
//   CommitStage()      follows the start of a stage's copies
//   WAIT_FOR_STAGES()  until all but so many have arrived, for every work-item
//
// A_ALONG_K, B_ALONG_K  1 if the operand's neighbours in memory run along k
// DECODED               if A has another type, and is staged as it is encoded
// ALIGNMENT             of a narrow type's lines, in bytes: 16, or for 16-bit
//                       elements 2, or 4 if the instruction's copies take words

#if ALIGNMENT < 16
#define STRUCTURED 0
#endif
#if ALIGNMENT == 2
#include "clblast/kernels/gemm/matrix_core/unaligned_copies.cl"
#endif
#include "clblast/kernels/gemm/task.cl"

#define WORK_ITEMS (SUB_GROUP_SIZE * SUB_GROUPS_M * SUB_GROUPS_N)

#ifdef DECODED
// The host leaves room for lines of 7 bits a weight. Others are half as long.
#if 8 * BLOCK_BYTES > 7 * BLOCK_LENGTH
#undef TILE_K
#define TILE_K 128
#endif
#define STAGE_DEPTH TILE_K
#include "clblast/kernels/gemm/encoded_stage.cl"
#endif

// The elements of one copy.
#define NARROW (sizeof(Element) < 8)
#define IN_16_BYTES (16 / (int)sizeof(Element))
#define CHUNK (!NARROW ? 1 : ALIGNMENT == 4 ? 2 : IN_16_BYTES)
// A work-item's chunks of an operand.
#define CHUNKS(width) ((width)*TILE_K / CHUNK / WORK_ITEMS)

// Against bank conflicts, lines of floats and doubles are padded. Those of
// halves, for which local memory is short, are swizzled by 16 bytes, unless
// they are the few beside a decoded A.
#ifdef DECODED
#define PADDING(along_k) CHUNK
#else
#define PADDING(along_k) (CONVERTS ? 0 : (along_k) ? 4 : 4 / PARTS)
#endif
#define LINE(width, along_k) (((along_k) ? TILE_K : (width)) + PADDING(along_k))
#define STAGED(width, along_k) \
  (((along_k) ? (width) : TILE_K) * LINE(width, along_k))
#ifdef DECODED
#define A_ELEMENTS (int)(sizeof(EncodedStage) / sizeof(Element))
#else
#define A_ELEMENTS STAGED(TILE_M, A_ALONG_K)
#endif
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
  const uint parts = MIN(length / IN_16_BYTES, 8);
  if (PADDING(true) == 0) place ^= line % 8 / (8 / parts) * IN_16_BYTES;
  return staged.data + line * length + place;
}

// An instruction for int8 has the same registers as its twin for 16 bits. So
// two neighbours along k, as int8 always lies, count as one step of fragments.
#define PACKING (INPUT_IS(Int8) ? 2 : 1)

INLINE local Element* StagedAt(Staged staged, int row, int p) {
  return staged.along_k ? InLine(staged, row, p * PACKING)
                        : InLine(staged, p, row);
}

// This work-item's first chunk is at place x of line y, and each next is z
// lines on.
INLINE int3 ShareOf(Staged staged) {
  const uint chunks_per_line = (staged.along_k ? TILE_K : staged.width) / CHUNK;
  return (int3)(LocalId() % chunks_per_line * CHUNK,
                LocalId() / chunks_per_line, WORK_ITEMS / chunks_per_line);
}

// The chunk that is `lines` on from the first.
INLINE local Element* ChunkAt(Staged staged, int lines) {
  int3 share = ShareOf(staged);
#ifdef DECODED
  share.x = InOrderOfPairs(share.x);
#endif
  // The swizzle repeats after 8 lines.
  return InLine(staged, share.y + lines % 8, share.x) +
         lines / 8 * 8 * LINE(staged.width, staged.along_k);
}

// Starts to copy this work-item's share of the columns from p on; zeros from
// `end` on, and below the operand's last row, unless it is known to be whole.
INLINE void CopyOperand(Staged staged, Matrix operand, int p, int end,
                        bool is_whole, HeldChunk* held) {
  const bool along_k = staged.along_k;
  const int3 share = ShareOf(staged);
  const int2 size = (int2)(operand.rows, end - p);
  const int2 left = (along_k ? size.yx : size) - share.xy;
  const int bytes =
      (is_whole ? CHUNK : clamp(left.x, 0, CHUNK)) * (int)sizeof(Element);

  const long stride = along_k ? operand.row_stride : operand.column_stride;
  const global Element* from =
      operand.data + (share.x + share.y * stride) + (along_k ? p : p * stride);

  UNROLL for (int i = 0; i < (along_k ? staged.width : TILE_K); i += share.z) {
    CopyChunk(ChunkAt(staged, i), from, is_whole || i < left.y ? bytes : 0,
              held + i / share.z);
    from += share.z * stride;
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

// What a work-item holds of the stage that it has started to copy.
typedef struct {
#ifdef DECODED
  HeldEncoded a;
#else
  HeldChunk a[CHUNKS(TILE_M)];
#endif
  HeldChunk b[CHUNKS(TILE_N)];
} Held;

// One stage's copies, of which there are none past the task's end.
INLINE void CopyStage(Task task, int p, local Element* stage, Held* held) {
  const int end = task.depth.end;
#ifdef DECODED
  if (p < end) {
    CopyEncoded(task, p, (local EncodedStage*)stage, &held->a);
    CopyOperand(StagedB(task, stage), task.b, p, end, /*is_whole=*/false,
                held->b);
  }
#else
  // Narrow types' products are so quick that even the tests for edges show.
  if (NARROW && p + TILE_K <= end && task.a.rows == TILE_M &&
      task.b.rows == TILE_N) {
    CopyOperand(StagedA(task, stage), task.a, p, end, /*is_whole=*/true,
                held->a);
    CopyOperand(StagedB(task, stage), task.b, p, end, /*is_whole=*/true,
                held->b);
  } else if (p < end) {
    CopyOperand(StagedA(task, stage), task.a, p, end, /*is_whole=*/false,
                held->a);
    CopyOperand(StagedB(task, stage), task.b, p, end, /*is_whole=*/false,
                held->b);
  }
#endif
  CommitStage();
}

INLINE void LandStage(Task task, local Element* stage, const Held* held) {
#ifdef DECODED
  LandEncoded((local EncodedStage*)stage, &held->a);
#else
  const Staged a = StagedA(task, stage);
  UNROLL for (int i = 0; i < CHUNKS(TILE_M); ++i) {
    LandChunk(ChunkAt(a, i * ShareOf(a).z), held->a + i);
  }
#endif
  const Staged b = StagedB(task, stage);
  UNROLL for (int i = 0; i < CHUNKS(TILE_N); ++i) {
    LandChunk(ChunkAt(b, i * ShareOf(b).z), held->b + i);
  }
}
