// What all GEMM kernels share: their arguments, and how the product is cut into
// tasks.

#include "clblast/kernels/common/output.cl"
#ifdef DECODED
// A GPU's kernels decode from encoded_stage.cl.
#if !CPU
#define ENCODED_SPACE local
#define DECODES_FACTORS
#endif
#include "clblast/kernels/common/decode.cl"
#endif

// 0 in programs for general operands only, which then start sooner.
#ifndef STRUCTURED
#define STRUCTURED (!FUSED)
#endif

// The twin of GemmLayout in launch.h, which explains it.
typedef struct {
  MatrixLayout a;
  MatrixLayout b;
  MatrixLayout c;
  long alpha_table;
  long beta_table;
  long tile_rows;
  long tile_columns;
  long row_tiles;
  long column_tiles;
  long splits;
  long split_depth;
  long tasks;
  long partials;
  long workspace;
} GemmLayout;

typedef struct {
  global Element* a;
  global Element* b;
  global OutputElement* c;
  global uchar* scratch;
  const global long* table;
  GemmLayout layout;
  Value alpha;
  Value beta;
#if FUSED
  Fusion fusion;
#endif
} Gemm;

// The parameters of every GEMM kernel, and those as one struct.
#define GEMM_PARAMETERS                                         \
  global Element *a_buffer, global Element *b_buffer,           \
      global OutputElement *c_buffer, global uchar *scratch,    \
      const global long *table, GemmLayout layout, Value alpha, \
      Value beta FUSION_PARAMETERS
#define GEMM_FROM_PARAMETERS                                           \
  {                                                                    \
    a_buffer, b_buffer, c_buffer, scratch, table, layout, alpha, beta, \
        FUSION_FROM_PARAMETERS                                         \
  }

// One tile of C, over all of k or one split of it.
typedef struct {
  Matrix a;  // The tile's rows of A, by all of k.
  Matrix b;  // The tile's rows of B's transpose, by all of k.
#ifdef DECODED
  Encoded encoded_a;  // The same rows as `a`, which then has only their sizes.
#endif
  Output output;
  Range depth;     // Empty if there is nothing to add.
  Flag is_needed;  // False if there is nothing to write either.
  long entry;
  long row;
  long column;
} Task;

// The part of `range` in which a triangular operand is not all zeros.
INLINE Range ClipToStored(Range range, Matrix operand) {
  if (!STRUCTURED || Has(operand, kMirrored)) return range;
  const Range stored = StoredColumns(operand);
  range.begin = max(range.begin, stored.begin);
  range.end = min(range.end, stored.end);
  return range;
}

INLINE Output FinalOutput(Gemm gemm, long entry) {
  const Epilogue epilogue = {
      BatchScalar(gemm.alpha, gemm.table, gemm.layout.alpha_table, entry),
      BatchScalar(gemm.beta, gemm.table, gemm.layout.beta_table, entry)};
  Output output =
      OpenOutput(gemm.c, gemm.layout.c, gemm.table, entry, epilogue);
#if FUSED
  output.fusion = FusionOfEntry(gemm.fusion, gemm.table, entry);
#endif
  return output;
}

// With split-K, each split has an m x n matrix of sums in scratch.
INLINE global Value* PartialSums(Gemm gemm, long entry, long split) {
  return (global Value*)(gemm.scratch + gemm.layout.partials) +
         (entry * gemm.layout.splits + split) * gemm.layout.c.rows *
             gemm.layout.c.columns;
}

// Tiles are numbered in bands of 8 rows, so that the tasks that run at the same
// time share operands in the cache.
INLINE uint2 TilePosition(uint tile, uint row_tiles, uint column_tiles) {
  const uint first_row = tile / (8 * column_tiles) * 8;
  const uint rows = min(8u, row_tiles - first_row);
  const uint in_band = tile - first_row * column_tiles;
  return (uint2)(first_row + in_band % rows, in_band / rows);
}

// Task number `number`. Its range of k starts at a multiple of `depth_step`.
INLINE Task FindTask(Gemm gemm, uint number, int depth_step) {
  const GemmLayout layout = gemm.layout;
  // Divisions take much of a small product's time, so most tasks skip some.
  const uint tiles = layout.row_tiles * layout.column_tiles;
  uint split = 0;
  uint entry = 0;
  if (number >= tiles) {
    const uint pass = number / tiles;
    number -= pass * tiles;
    entry = pass / (uint)layout.splits;
    split = pass - entry * (uint)layout.splits;
  }
  uint2 tile = 0;
  if (number > 0)
    tile = TilePosition(number, layout.row_tiles, layout.column_tiles);
  // A triangle's longest tasks go first, so that the last to end are short.
  if (STRUCTURED && layout.a.structure.upper == 0) {
    tile.x = layout.row_tiles - 1 - tile.x;
  }
  if (STRUCTURED && layout.b.structure.upper == 0) {
    tile.y = layout.column_tiles - 1 - tile.y;
  }

  Task task;
  task.entry = entry;
  task.row = tile.x * layout.tile_rows;
  task.column = tile.y * layout.tile_columns;
  task.a = Block(OpenMatrix(gemm.a, layout.a, gemm.table, task.entry), task.row,
                 0, layout.tile_rows, layout.a.columns);
  task.b = Block(OpenMatrix(gemm.b, layout.b, gemm.table, task.entry),
                 task.column, 0, layout.tile_columns, layout.b.columns);
#ifdef DECODED
  task.encoded_a =
      OpenEncoded(gemm.a, layout.a, gemm.table, task.entry, task.row);
#endif

  Output output = FinalOutput(gemm, task.entry);
  const bool has_product = !IsZero(output.epilogue.alpha);
  if (!FUSED && layout.splits > 1) {
    output.c.data = (global Element*)PartialSums(gemm, task.entry, split);
    output.c.column_stride = output.c.rows;
    // A Hermitian diagonal is real only in the end.
    output.c.structure.flags = 0;
    output.epilogue = NO_EPILOGUE;
    output.is_partial = true;
  }
  task.output = OutputBlock(output, task.row, task.column, layout.tile_rows,
                            layout.tile_columns);
  task.is_needed =
      !StoresNothing(task.output.c) && !ChangesNothing(output.epilogue);

  task.depth.begin = split * layout.split_depth;
  task.depth.end = min(task.depth.begin + layout.split_depth, layout.a.columns);
  task.depth = ClipToStored(ClipToStored(task.depth, task.a), task.b);
  const bool is_empty =
      !task.is_needed || !has_product || task.depth.end <= task.depth.begin;
  task.depth.begin = is_empty ? 0 : task.depth.begin / depth_step * depth_step;
  task.depth.end = is_empty ? 0 : task.depth.end;
  // With no terms, even an infinite alpha adds nothing.
  if (is_empty) task.output.epilogue.alpha = ZERO;
  return task;
}
