// STAGE_DEPTH steps of k of a tile's A in local memory, as its bytes are. They
// come in aligned chunks of 16, and are on their way while the last stage is
// decoded. A file of copies comes first: see matrix_core/stages.cl.

#include "clblast/kernels/gemm/task.cl"

// A part of the work-group may have a stage of its own.
#ifndef COPIERS
#define COPIERS WORK_ITEMS
#define COPIER LocalId()
#define STAGED_ROWS TILE_M
#endif

#define LINE_BYTES (STAGE_DEPTH / BLOCK_LENGTH * BLOCK_BYTES)
// A line may start anywhere in its first chunk that a block can.
#define LINE_CHUNKS \
  CEIL_DIV(LINE_BYTES + 16 - MIN(BLOCK_BYTES & -BLOCK_BYTES, 16), 16)

// So many work-items copy a line together, in so many passes. One pass makes
// the fewest requests, and several take fewer registers for addresses.
#define COPY_LANES (LINE_CHUNKS > 16 ? 8 : LINE_CHUNKS)
#define PASSES CEIL_DIV(LINE_CHUNKS, COPY_LANES)
#define OWN_CHUNKS (CEIL_DIV(STAGED_ROWS * COPY_LANES, COPIERS) * PASSES)

typedef struct {
  uint4 lines[STAGED_ROWS][LINE_CHUNKS];
} EncodedStage;

typedef struct {
  HeldChunk at[OWN_CHUNKS];
} HeldEncoded;

// The line of this work-item's e-th chunk, and its place there.
INLINE uint2 ChunkPosition(int e) {
  const uint lane = COPIER + e / PASSES * COPIERS;
  return (uint2)(lane / COPY_LANES,
                 lane % COPY_LANES + e % PASSES * COPY_LANES);
}

INLINE bool IsInStage(uint2 at) {
  return at.x < STAGED_ROWS && at.y < LINE_CHUNKS;
}

// The last row stands in for those below it.
INLINE const global uchar* LineAt(Task task, int line, uint p) {
  return RowAt(task.encoded_a, min(line, (int)task.a.rows - 1), p);
}

// The bytes of a chunk that come before that line.
INLINE uint BytesBefore(Task task, int line, uint p) {
  return BLOCK_BYTES % 16 == 0 ? 0 : (uint)(size_t)LineAt(task, line, p) % 16;
}

// `bytes_left` are those of a row from step p on.
INLINE void CopyOwnChunk(Task task, uint p, int e, int bytes_left,
                         bool is_whole, local EncodedStage* stage,
                         HeldEncoded* held) {
  const uint2 at = ChunkPosition(e);
  if (!IsInStage(at)) return;
  // A buffer starts a chunk, so the bytes before a line are within it.
  const global uchar* line = LineAt(task, at.x, p);
  const int first = 16 * (int)at.y - (int)BytesBefore(task, at.x, p);
  CopyChunk(&stage->lines[at.x][at.y], line + first,
            is_whole ? 16 : clamp(bytes_left - first, 0, 16), held->at + e);
}

// Starts to copy the stage from step p on. Zeros follow the end of k.
INLINE void CopyEncoded(Task task, uint p, local EncodedStage* stage,
                        HeldEncoded* held) {
  const uint steps = min((uint)task.a.columns - p, 2u * STAGE_DEPTH);
  const int bytes = steps / BLOCK_LENGTH * BLOCK_BYTES;
  if (bytes >= 16 * LINE_CHUNKS) {
    UNROLL FOR_EACH(e, OWN_CHUNKS,
                    CopyOwnChunk(task, p, e, bytes, true, stage, held));
  } else {
    UNROLL FOR_EACH(e, OWN_CHUNKS,
                    CopyOwnChunk(task, p, e, bytes, false, stage, held));
  }
}

INLINE void LandEncoded(local EncodedStage* stage, const HeldEncoded* held) {
  UNROLL FOR_EACH(e, OWN_CHUNKS, {
    const uint2 at = ChunkPosition(e);
    if (IsInStage(at)) LandChunk(&stage->lines[at.x][at.y], held->at + e);
  });
}

// Where that line starts in the stage from step p on.
INLINE const local uchar* StagedLine(Task task, const local EncodedStage* stage,
                                     int line, uint p) {
  return (const local uchar*)stage->lines[line] + BytesBefore(task, line, p);
}

// Where a stage of B keeps step p. It has the first runs of all pairs and then
// the second ones, so that lanes with neighbouring pairs read neighbouring
// runs.
INLINE uint InOrderOfPairs(uint p) {
  const uint2 place = PairOfRun(p / RUN_LENGTH);
  return place.y * (STAGE_DEPTH / 2) + place.x * RUN_LENGTH + p % RUN_LENGTH;
}
