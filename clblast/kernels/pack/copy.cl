// destination = alpha * source, into a column-major matrix. The source may have
// any structure. Where the destination is the larger, it gets zeros.
//
// A group of DIMX x DIMY items moves a tile, WPTX x WPTY elements an item. With
// THROUGH_LOCAL the tile is square and passes through local memory, with lines
// longer by PADDING, so that a transposed source is also read along its memory.

#include "clblast/kernels/common/matrix.cl"

#define TILE_ROWS (DIMX * WPTX)
#define TILE_COLUMNS (DIMY * WPTY)

INLINE Value LoadLocal(const local Element* from) {
#if HALF
  return vload_half(0, (const local half*)from);
#else
  return *from;
#endif
}

INLINE void StoreLocal(local Element* to, Value value) {
#if HALF
  vstore_half(value, 0, (local half*)to);
#else
  *to = value;
#endif
}

// Loads this item's elements: (x + i DIMX, y + j DIMY) of `tile`.
INLINE void LoadShare(Matrix tile, int x, int y, Value share[WPTY][WPTX]) {
  if (tile.rows == TILE_ROWS && tile.columns == TILE_COLUMNS &&
      tile.row_stride == 1 && IsPlain(tile)) {
    tile.row_stride = 1;
    for (int j = 0; j < WPTY; ++j) {
      for (int i = 0; i < WPTX; ++i) {
        share[j][i] = PlainAt(tile, x + i * DIMX, y + j * DIMY);
      }
    }
    return;
  }
  for (int j = 0; j < WPTY; ++j) {
    for (int i = 0; i < WPTX; ++i) {
      share[j][i] = At(tile, x + i * DIMX, y + j * DIMY);
    }
  }
}

INLINE void StoreShare(Matrix tile, int x, int y, Value alpha,
                       Value share[WPTY][WPTX]) {
  const int rows = tile.rows;
  const int columns = tile.columns;
  for (int j = 0; j < WPTY; ++j) {
    if (y + j * DIMY >= columns) continue;
    global Element* column = tile.data + (y + j * DIMY) * tile.column_stride;
    // A lone item stops at the edge: a test of each row would become masked
    // stores, which are slow on AMD's CPUs.
    for (int i = 0; i < (DIMX == 1 ? rows : WPTX); ++i) {
      if (DIMX == 1 || x + i * DIMX < rows) {
        Store(column + x + i * DIMX, Scale(alpha, share[j][i]));
      }
    }
  }
}

kernel GROUP_SIZE(DIMX* DIMY) void CopyMatrix(global Element* source,
                                              MatrixLayout source_layout,
                                              global Element* destination,
                                              MatrixLayout destination_layout,
                                              const global long* table,
                                              Value alpha) {
  const uint row_tiles = CEIL_DIV(destination_layout.rows, TILE_ROWS);
  const uint column_tiles = CEIL_DIV(destination_layout.columns, TILE_COLUMNS);
  const uint group = get_group_id(0);
  const uint item = group / row_tiles / column_tiles;
  const long row = (long)(group % row_tiles) * TILE_ROWS;
  const long column = (long)(group / row_tiles % column_tiles) * TILE_COLUMNS;
  const int x = LocalId() % DIMX;
  const int y = LocalId() / DIMX;
  const Matrix from =
      Resolve(Block(OpenMatrix(source, source_layout, table, item), row, column,
                    TILE_ROWS, TILE_COLUMNS));

  Value share[WPTY][WPTX];
#if THROUGH_LOCAL
  local Element staged[TILE_COLUMNS][TILE_ROWS + PADDING];
  const bool transposes = from.row_stride != 1;
  LoadShare(transposes ? Transposed(from) : from, x, y, share);
  for (int j = 0; j < WPTY; ++j) {
    for (int i = 0; i < WPTX; ++i) {
      StoreLocal(&staged[y + j * DIMY][x + i * DIMX], share[j][i]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (transposes) {
    for (int j = 0; j < WPTY; ++j) {
      for (int i = 0; i < WPTX; ++i) {
        share[j][i] = LoadLocal(&staged[x + i * DIMX][y + j * DIMY]);
      }
    }
  }
#else
  LoadShare(from, x, y, share);
#endif
  StoreShare(Block(OpenMatrix(destination, destination_layout, table, item),
                   row, column, TILE_ROWS, TILE_COLUMNS),
             x, y, alpha, share);
}
