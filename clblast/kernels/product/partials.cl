// What the last step of split-K reads and writes, on a GPU and on a CPU. A
// work-group has ROWS of C's elements, which are counted down its columns.

#include "clblast/kernels/common/output.cl"

typedef struct {
  const global Value* sums;
  long splits;
  global OutputElement* c;
  MatrixLayout c_layout;
  const global long* table;
  long alpha_table;
  long beta_table;
  Value alpha;
  Value beta;
#if FUSED
  Fusion fusion;
#endif
} Partials;

#define PARTIALS_PARAMETERS                                                \
  const global uchar *scratch, long first_byte, long splits,               \
      global OutputElement *c, MatrixLayout c_layout,                      \
      const global long *table, Value alpha, long alpha_table, Value beta, \
      long beta_table FUSION_PARAMETERS
#define PARTIALS_FROM_PARAMETERS                                             \
  {                                                                          \
    (const global Value*)(scratch + first_byte), splits, c, c_layout, table, \
        alpha_table, beta_table, alpha, beta, FUSION_FROM_PARAMETERS         \
  }

// This work-group's part of one batch entry.
typedef struct {
  const global Value* sums;  // The entry's first split.
  Output output;
  uint size;   // Of the entry, and so of each split.
  uint first;  // Among its elements.
} Share;

INLINE Share FindShare(Partials p) {
  const uint size = p.c_layout.rows * p.c_layout.columns;
  const uint groups_per_entry = CEIL_DIV(size, ROWS);
  const uint entry = (uint)get_group_id(0) / groups_per_entry;
  const Epilogue epilogue = {
      BatchScalar(p.alpha, p.table, p.alpha_table, entry),
      BatchScalar(p.beta, p.table, p.beta_table, entry)};
  Share share = {p.sums + entry * p.splits * size,
                 OpenOutput(p.c, p.c_layout, p.table, entry, epilogue), size,
                 (uint)get_group_id(0) % groups_per_entry * ROWS};
#if FUSED
  share.output.fusion = FusionOfEntry(p.fusion, p.table, entry);
#endif
  return share;
}
