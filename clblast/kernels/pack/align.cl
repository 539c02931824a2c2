// Copies two general, column-major matrices of 16-bit elements to scratch,
// where each column starts at a multiple of 16 bytes. A work-item writes CHUNKS
// such chunks. They are numbered across columns and batch entries, so that
// short columns leave no work-item idle.

#include "clblast/kernels/common/matrix.cl"
#include "clblast/kernels/common/reciprocal.cl"
#include "clblast/kernels/common/unaligned.cl"

// The twin of AlignLayout in align.cc, which explains it.
typedef struct {
  MatrixLayout source;
  long first_chunk;
  long chunks;
  long column_chunks;
  long by_column_chunks;
  long by_columns;
} AlignLayout;

INLINE void LoadChunk(global Element* buffer, AlignLayout layout,
                      const global long* table, uint chunk, HeldWords* held) {
  const uint line = Divided(chunk, layout.by_column_chunks);
  const uint entry = Divided(line, layout.by_columns);
  const uint column = line - entry * (uint)layout.source.columns;
  const int row = 8 * (chunk - line * (uint)layout.column_chunks);
  LoadWords(buffer + OffsetOf(layout.source, table, entry) +
                column * layout.source.column_stride + row,
            2 * min((int)layout.source.rows - row, 8), held);
}

INLINE void CopyShare(global Element* buffer, AlignLayout layout,
                      const global long* table, uint group,
                      global uint4* scratch) {
  const uint first = group * (WORK_ITEMS * CHUNKS) + LocalId();
  const uint last = layout.chunks - 1;
  HeldWords held[CHUNKS];
  UNROLL FOR_EACH(i, CHUNKS,
                  LoadChunk(buffer, layout, table,
                            min(first + i * WORK_ITEMS, last), held + i));
  UNROLL for (int i = 0; i < CHUNKS; ++i) {
    const uint chunk = first + i * WORK_ITEMS;
    if (chunk <= last) scratch[layout.first_chunk + chunk] = ChunkOf(held + i);
  }
}

kernel GROUP_SIZE(WORK_ITEMS) void AlignColumns(
    global Element* a, AlignLayout a_layout, global Element* b,
    AlignLayout b_layout, global uint4* scratch, const global long* table) {
  const uint group = get_group_id(0);
  const uint a_groups = CEIL_DIV((uint)a_layout.chunks, WORK_ITEMS * CHUNKS);
  if (group < a_groups) {
    CopyShare(a, a_layout, table, group, scratch);
  } else {
    CopyShare(b, b_layout, table, group - a_groups, scratch);
  }
}
