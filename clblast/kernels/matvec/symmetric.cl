// A symmetric or Hermitian matrix times a vector on a GPU. Each work-group
// reads one square tile of the stored, column-major triangle, which serves both
// its own rows and those of its mirror image. Rows in the i-th tile's span get
// split j of their sums from tile (i, j) or its mirror image.
//
// GROUP_M x GROUP_N work-items each have ROWS x COLUMNS of the tile,
// interleaved.

#define SUPPORTS_PACKED 1
#define LANES 1
#define CPU 0

#include "clblast/kernels/matvec/arguments.cl"

#define WORK_ITEMS (GROUP_M * GROUP_N)
#define SIDE (GROUP_M * ROWS)
#define COLUMNS (SIDE / GROUP_N)
// The columns that a work-item has in flight.
#define BURST MIN(COLUMNS, 8)

// Tiles are numbered as (0, 0), (1, 0), (1, 1), (2, 0) and so on.
INLINE uint2 LowerTile(uint number) {
  long row = (sqrt(8.0f * number + 1) - 1) / 2;
  row -= row * (row + 1) / 2 > number;
  row += (row + 1) * (row + 2) / 2 <= number;
  return (uint2)(row, number - row * (row + 1) / 2);
}

// As StoredRows(), in the 32 bits in which GPUs compare twice as fast.
INLINE int2 RowsOf(Matrix tile, int column) {
  const Structure s = tile.structure;
  const int above = min(s.upper + s.shift, (long)SIDE);
  const int below = min(s.lower - s.shift, (long)SIDE);
  const int end = min(column + below + 1, (int)tile.rows);
  return (int2)(column - above, column < (int)tile.columns ? end : 0);
}

typedef struct {
  Value down[GROUP_N][SIDE];
  Value across[SIDE][GROUP_M + 1];
} Sums;

// This work-item's rows of column j. With `is_whole`, the tile is off the
// diagonal and has no edge.
INLINE void LoadColumn(Matrix tile, bool is_whole, int j,
                       Value elements[ROWS]) {
  const global Element* column = Address(tile, 0, j);
  const int2 rows = is_whole ? (int2)(0, SIDE) : RowsOf(tile, j);
  UNROLL for (int r = 0; r < ROWS; ++r) {
    const int i = LocalId() % GROUP_M + r * GROUP_M;
    elements[r] =
        is_whole || (i >= rows.x && i < rows.y) ? Load(column + i) : ZERO;
  }
}

// Adds to `down`, and returns the sum for the mirror image.
INLINE Value MultiplyColumn(Matrix tile, bool is_whole, int j,
                            const Value elements[ROWS], Value factor,
                            const Value x[ROWS], Value down[ROWS]) {
  const int2 rows = is_whole ? (int2)(0, SIDE) : RowsOf(tile, j);
  Value across = ZERO;
  UNROLL for (int r = 0; r < ROWS; ++r) {
    // Absent terms are skipped: x may have an infinity.
    const int i = LocalId() % GROUP_M + r * GROUP_M;
    if (!is_whole && (i < rows.x || i >= rows.y)) continue;
    const Value element = ConjugateIf(Has(tile, kConjugated), elements[r]);
    down[r] = MultiplyAdd(element, factor, down[r]);
    across =
        MultiplyAdd(ConjugateIf(Has(tile, kHermitian), element), x[r], across);
  }
  return across;
}

INLINE void MultiplyTile(Matrix tile, bool is_whole, Strided x_at_rows,
                         Strided x_at_columns, local Sums* sums) {
  const int place = LocalId() % GROUP_M;
  const int line = LocalId() / GROUP_M;
  Value x[ROWS];
  Value down[ROWS];
  UNROLL for (int r = 0; r < ROWS; ++r) {
    x[r] = ValueAt(x_at_rows, min(place + r * GROUP_M, (int)tile.rows - 1));
    down[r] = ZERO;
  }
  NO_UNROLL for (int first = line; first < SIDE; first += BURST * GROUP_N) {
    Value elements[BURST][ROWS];
    Value factors[BURST];
    UNROLL for (int c = 0; c < BURST; ++c) {
      const int j = min(first + c * GROUP_N, (int)tile.columns - 1);
      factors[c] = ValueAt(x_at_columns, j);
    }
    UNROLL FOR_EACH(
        c, BURST, LoadColumn(tile, is_whole, first + c * GROUP_N, elements[c]));
    FinishBurst();
    UNROLL FOR_EACH(c, BURST,
                    sums->across[first + c * GROUP_N][place] =
                        MultiplyColumn(tile, is_whole, first + c * GROUP_N,
                                       elements[c], factors[c], x, down));
  }
  UNROLL for (int r = 0; r < ROWS; ++r) sums->down[line][place + r * GROUP_M] =
      down[r];
}

kernel GROUP_SIZE(WORK_ITEMS) void MatvecSymmetric(MATVEC_PARAMETERS) {
  local Sums sums;
  const Matrix s = OpenMatrix(a_buffer, layout.a, 0, 0);
  const Strided x = OpenVector(x_buffer, layout.x);
  const uint2 lower = LowerTile(get_group_id(0));
  const uint2 at = s.structure.upper == 0 ? lower : lower.yx;
  const long first_row = (long)at.x * SIDE;
  const long first_column = (long)at.y * SIDE;
  const Matrix tile =
      Block(WithoutOwnDiagonal(s), first_row, first_column, SIDE, SIDE);
  const Strided x_at_rows = Slice(x, first_row, SIDE);
  const Strided x_at_columns = Slice(x, first_column, SIDE);
  const bool is_diagonal = at.x == at.y;
  if (!is_diagonal && tile.rows == SIDE && tile.columns == SIDE) {
    MultiplyTile(tile, true, x_at_rows, x_at_columns, &sums);
  } else {
    MultiplyTile(tile, false, x_at_rows, x_at_columns, &sums);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int i = LocalId(); i < SIDE; i += WORK_ITEMS) {
    Value down = ZERO;
    Value across = ZERO;
    UNROLL for (int line = 0; line < GROUP_N; ++line) down +=
        sums.down[line][i];
    UNROLL for (int place = 0; place < GROUP_M; ++place) across +=
        sums.across[i][place];
    if (i < tile.rows) {
      if (is_diagonal) down += across + DiagonalTerm(s, x, first_row + i);
      StoreSum(output, layout, alpha, beta, at.y, first_row + i, down);
    }
    if (i < tile.columns && !is_diagonal) {
      StoreSum(output, layout, alpha, beta, at.x, first_column + i, across);
    }
  }
}
