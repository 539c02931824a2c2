// destination = alpha * source, into a column-major matrix. The source may have
// any structure. Where the destination is the larger, it gets zeros.
//
// A work-group of GROUP_M x GROUP_N work-items moves a tile, ITEM_M x ITEM_N
// elements each. With THROUGH_LOCAL the tile is square and passes
// through local memory, with lines longer by PADDING, so that a transposed
// source is also read along its memory.

#include "clblast/kernels/common/output.cl"

#define TILE_ROWS (GROUP_M * ITEM_M)
#define TILE_COLUMNS (GROUP_N * ITEM_N)

INLINE void LoadColumn(Matrix tile, int x, int column, Value values[ITEM_M]) {
  for (int i = 0; i < ITEM_M; ++i)
    values[i] = At(tile, x + i * GROUP_M, column);
}

// Loads this work-item's elements: (x + i GROUP_M, y + j GROUP_N) of `tile`.
INLINE void LoadShare(Matrix tile, int x, int y, Value share[ITEM_N][ITEM_M]) {
  if (tile.rows == TILE_ROWS && tile.columns == TILE_COLUMNS &&
      tile.row_stride == 1 && IsPlain(tile)) {
    tile.row_stride = 1;
    for (int j = 0; j < ITEM_N; ++j) {
      for (int i = 0; i < ITEM_M; ++i) {
        share[j][i] = PlainAt(tile, x + i * GROUP_M, y + j * GROUP_N);
      }
    }
    return;
  }
  FOR_EACH(j, ITEM_N, LoadColumn(tile, x, y + j * GROUP_N, share[j]));
}

INLINE void StoreShare(Output tile, int x, int y, Value share[ITEM_N][ITEM_M]) {
  const int rows = tile.c.rows;
  const int columns = tile.c.columns;
  for (int j = 0; j < ITEM_N; ++j) {
    if (y + j * GROUP_N >= columns) continue;
    global OutputElement* column = ResultAddress(tile, 0, y + j * GROUP_N);
    // A lone work-item stops at the edge: a test of each row would become
    // masked stores, which are slow on AMD's CPUs.
    for (int i = 0; i < (GROUP_M == 1 ? rows : ITEM_M); ++i) {
      if (GROUP_M == 1 || x + i * GROUP_M < rows) {
        StoreOutput(column + x + i * GROUP_M,
                    Finish(tile.epilogue, share[j][i], ZERO));
      }
    }
  }
}

kernel GROUP_SIZE(GROUP_M* GROUP_N) void CopyMatrix(
    global Element* source, MatrixLayout source_layout,
    global OutputElement* destination, MatrixLayout destination_layout,
    const global long* table, Value alpha) {
  const uint row_tiles = CEIL_DIV(destination_layout.rows, TILE_ROWS);
  const uint column_tiles = CEIL_DIV(destination_layout.columns, TILE_COLUMNS);
  const uint group = get_group_id(0);
  const uint entry = group / row_tiles / column_tiles;
  const long row = (long)(group % row_tiles) * TILE_ROWS;
  const long column = (long)(group / row_tiles % column_tiles) * TILE_COLUMNS;
  const int x = LocalId() % GROUP_M;
  const int y = LocalId() / GROUP_M;
  const Matrix from =
      Resolve(Block(OpenMatrix(source, source_layout, table, entry), row,
                    column, TILE_ROWS, TILE_COLUMNS));

  Value share[ITEM_N][ITEM_M];
#if THROUGH_LOCAL
  local Element staged[TILE_COLUMNS][TILE_ROWS + PADDING];
  const bool transposes = from.row_stride != 1;
  LoadShare(transposes ? Transposed(from) : from, x, y, share);
  for (int j = 0; j < ITEM_N; ++j) {
    for (int i = 0; i < ITEM_M; ++i) {
      STORE_ELEMENTS(local, , share[j][i],
                     &staged[y + j * GROUP_N][x + i * GROUP_M]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (transposes) {
    for (int j = 0; j < ITEM_N; ++j) {
      for (int i = 0; i < ITEM_M; ++i) {
        share[j][i] =
            LOAD_ELEMENTS(local, , &staged[x + i * GROUP_M][y + j * GROUP_N]);
      }
    }
  }
#else
  LoadShare(from, x, y, share);
#endif
  const Output to = OpenOutput(destination, destination_layout, table, entry,
                               (Epilogue){alpha, ZERO});
  StoreShare(OutputBlock(to, row, column, TILE_ROWS, TILE_COLUMNS), x, y,
             share);
}
