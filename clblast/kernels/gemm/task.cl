// What all GEMM kernels share: their arguments, and how the product is cut into
// tasks.

#include "clblast/kernels/common/output.cl"
#include "clblast/kernels/common/reciprocal.cl"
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
  long band_rows;
  long by_tiles;
  long by_splits;
  long by_band;
  long by_band_rows;
  long by_last_rows;
  long has_structured_operand;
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
  if (Has(operand, kMirrored)) return range;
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

// Tiles are numbered down the columns of a band of rows, so that the tasks that
// run at the same time share operands in the cache.
INLINE uint2 TilePosition(GemmLayout layout, uint tile) {
  const uint band_rows = layout.band_rows;
  const uint first_row = Divided(tile, layout.by_band) * band_rows;
  const uint rows = min(band_rows, (uint)layout.row_tiles - first_row);
  const uint in_band = tile - first_row * (uint)layout.column_tiles;
  const uint column = Divided(
      in_band, rows == band_rows ? layout.by_band_rows : layout.by_last_rows);
  return (uint2)(first_row + in_band - column * rows, column);
}

INLINE long ListedOffset(MatrixLayout layout, const global long* table,
                         uint entry) {
  return layout.batch_table < 0 ? 0 : table[layout.batch_table + entry];
}

// The same product, with what the table says of one entry put in its place.
INLINE Gemm WithTableEntry(Gemm gemm, uint entry) {
  const GemmLayout layout = gemm.layout;
  // One branch spares most products five.
  if ((layout.a.batch_table & layout.b.batch_table & layout.c.batch_table &
       layout.alpha_table & layout.beta_table) >= 0) {
    gemm.layout.a.offset += ListedOffset(layout.a, gemm.table, entry);
    gemm.layout.b.offset += ListedOffset(layout.b, gemm.table, entry);
    gemm.layout.c.offset += ListedOffset(layout.c, gemm.table, entry);
    gemm.alpha = BatchScalar(gemm.alpha, gemm.table, layout.alpha_table, entry);
    gemm.beta = BatchScalar(gemm.beta, gemm.table, layout.beta_table, entry);
  }
  gemm.layout.a.batch_table = gemm.layout.b.batch_table = -1;
  gemm.layout.c.batch_table = -1;
  gemm.layout.alpha_table = gemm.layout.beta_table = -1;
  return gemm;
}

// Task number `number`. Its range of k starts at a multiple of `depth_step`.
INLINE Task FindTask(Gemm gemm, uint number, int depth_step) {
  const uint pass = Divided(number, gemm.layout.by_tiles);
  const uint entry = Divided(pass, gemm.layout.by_splits);
  gemm = WithTableEntry(gemm, entry);
  const GemmLayout layout = gemm.layout;
  const uint split = pass - entry * (uint)layout.splits;
  uint2 tile = TilePosition(layout, number - pass * (uint)layout.row_tiles *
                                                 (uint)layout.column_tiles);
  // A triangle's longest tasks go first, so that the last to end are short.
  const bool has_triangle = STRUCTURED && layout.has_structured_operand;
  if (has_triangle && layout.a.structure.upper == 0) {
    tile.x = layout.row_tiles - 1 - tile.x;
  }
  if (has_triangle && layout.b.structure.upper == 0) {
    tile.y = layout.column_tiles - 1 - tile.y;
  }

  // A launch has fewer than 2^31 rows and columns.
  const uint2 size = (uint2)((uint)layout.tile_rows, (uint)layout.tile_columns);
  const uint2 corner = tile * size;
  const uint2 own =
      min(size, (uint2)((uint)layout.c.rows, (uint)layout.c.columns) - corner);
  Task task;
  task.entry = entry;
  task.row = corner.x;
  task.column = corner.y;
  task.a = Block(OpenMatrix(gemm.a, layout.a, gemm.table, entry), task.row, 0,
                 0, layout.a.columns);
  task.b = Block(OpenMatrix(gemm.b, layout.b, gemm.table, entry), task.column,
                 0, 0, layout.b.columns);
#ifdef DECODED
  task.encoded_a = OpenEncoded(gemm.a, layout.a, gemm.table, entry, task.row);
#endif

  Output output = FinalOutput(gemm, entry);
  const bool has_product = !IsZero(output.epilogue.alpha);
  task.depth.begin = 0;
  task.depth.end = layout.a.columns;
  if (!FUSED && layout.splits > 1) {
    output.c.data = (global Element*)PartialSums(gemm, entry, split);
    output.c.column_stride = output.c.rows;
    // A Hermitian diagonal is real only in the end.
    output.c.structure.flags = 0;
    output.epilogue = NO_EPILOGUE;
    output.is_partial = true;
    task.depth.begin = split * layout.split_depth;
    task.depth.end = min(task.depth.begin + layout.split_depth, task.depth.end);
  }
  task.output = OutputBlock(output, task.row, task.column, 0, 0);
  task.a.rows = task.output.c.rows = own.x;
  task.b.rows = task.output.c.columns = own.y;
  task.is_needed =
      !StoresNothing(task.output.c) && !ChangesNothing(output.epilogue);

  if (has_triangle) {
    task.depth = ClipToStored(ClipToStored(task.depth, task.a), task.b);
  }
  const bool is_empty =
      !task.is_needed || !has_product || task.depth.end <= task.depth.begin;
  task.depth.begin = (ulong)task.depth.begin / depth_step * depth_step;
  if (is_empty) {
    task.depth.begin = task.depth.end = 0;
    // With no terms, even an infinite alpha adds nothing.
    task.output.epilogue.alpha = ZERO;
  }
  return task;
}
