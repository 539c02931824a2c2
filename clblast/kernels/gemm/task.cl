// What all GEMM kernels share: their arguments, and how the product is cut into
// tasks.

#ifndef CLBLAST_KERNELS_GEMM_TASK_CL_
#define CLBLAST_KERNELS_GEMM_TASK_CL_

#include "clblast/kernels/gemm/epilogue.cl"

// 0 in programs for general operands only, which then start sooner.
#ifndef STRUCTURED
#define STRUCTURED 1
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
  long slices;
  long slice_depth;
  long tasks;
  long partial_sums;
  long notes;
} GemmLayout;

typedef struct {
  global Element* a;
  global Element* b;
  global Element* c;
  global uchar* scratch;
  const global long* table;
  GemmLayout layout;
  Value alpha;
  Value beta;
} Gemm;

// The parameters of every GEMM kernel, and those as one struct.
#define GEMM_PARAMETERS                                \
  global Element *a_buffer, global Element *b_buffer,  \
      global Element *c_buffer, global uchar *scratch, \
      const global long *table, GemmLayout layout, Value alpha, Value beta
#define GEMM_FROM_PARAMETERS \
  { a_buffer, b_buffer, c_buffer, scratch, table, layout, alpha, beta }

// One tile of C, over one slice of k.
typedef struct {
  Matrix a;  // The tile's rows of A, by all of k.
  Matrix b;  // The tile's rows of B's transpose, by all of k.
  Output output;
  Range depth;     // Empty if there is nothing to add.
  bool is_needed;  // False if there is nothing to write either.
  long item;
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

INLINE Output FinalOutput(Gemm gemm, long item) {
  const Output output = {
      OpenMatrix(gemm.c, gemm.layout.c, gemm.table, item),
      BatchScalar(gemm.alpha, gemm.table, gemm.layout.alpha_table, item),
      BatchScalar(gemm.beta, gemm.table, gemm.layout.beta_table, item), false};
  return output;
}

// With several slices, each has an m x n matrix of sums in scratch.
INLINE global Value* PartialSums(Gemm gemm, long item, long slice) {
  return (global Value*)(gemm.scratch + gemm.layout.partial_sums) +
         (item * gemm.layout.slices + slice) * gemm.layout.c.rows *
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
  uint slice = 0;
  uint item = 0;
  if (number >= tiles) {
    const uint pass = number / tiles;
    number -= pass * tiles;
    item = pass / (uint)layout.slices;
    slice = pass - item * (uint)layout.slices;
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
  task.item = item;
  task.row = tile.x * layout.tile_rows;
  task.column = tile.y * layout.tile_columns;
  task.a = Block(OpenMatrix(gemm.a, layout.a, gemm.table, task.item), task.row,
                 0, layout.tile_rows, layout.a.columns);
  task.b = Block(OpenMatrix(gemm.b, layout.b, gemm.table, task.item),
                 task.column, 0, layout.tile_columns, layout.b.columns);

  Output output = FinalOutput(gemm, task.item);
  const bool has_product = !IsZero(output.alpha);
  if (layout.slices > 1) {
    output.c.data = (global Element*)PartialSums(gemm, task.item, slice);
    output.c.column_stride = output.c.rows;
    output.c.structure.flags =
        0;  // A Hermitian diagonal is real only in the end.
    output.alpha = ONE;
    output.beta = ZERO;
    output.holds_floats = true;
  }
  task.output = OutputBlock(output, task.row, task.column, layout.tile_rows,
                            layout.tile_columns);
  task.is_needed =
      !StoresNothing(task.output.c) && (has_product || !IsOne(output.beta));

  task.depth.begin = slice * layout.slice_depth;
  task.depth.end = min(task.depth.begin + layout.slice_depth, layout.a.columns);
  task.depth = ClipToStored(ClipToStored(task.depth, task.a), task.b);
  const bool is_empty =
      !task.is_needed || !has_product || task.depth.end <= task.depth.begin;
  task.depth.begin = is_empty ? 0 : task.depth.begin / depth_step * depth_step;
  task.depth.end = is_empty ? 0 : task.depth.end;
  // With no terms, even an infinite alpha adds nothing.
  if (is_empty) task.output.alpha = ZERO;
  return task;
}

#endif  // CLBLAST_KERNELS_GEMM_TASK_CL_
