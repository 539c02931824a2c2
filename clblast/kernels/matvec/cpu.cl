// A dense or packed matrix times a vector on a CPU. A work-group of one
// work-item reads a tile of at most ROWS rows once, STRIP columns at a time. A
// symmetric matrix takes both DOWN and ACROSS. Each tile's sums are a split of
// the result.

#define SUPPORTS_PACKED 1
#define CPU 1

#include "clblast/kernels/common/cpu_columns.cl"
#include "clblast/kernels/common/pairs.cl"
#include "clblast/kernels/matvec/arguments.cl"

// What a tile keeps on its stack. With ACROSS it has at most ROWS columns too.
typedef struct {
  Line x_at_rows;
  Line down;
  Line across;
} Lines;

// What lies outside the `whole` rows of a strip: a triangle's slope and
// diagonal, or all of a strip that is too narrow.
INLINE void AddEdges(Matrix tile, Strided x_at_columns, long first, Range whole,
                     Lines* lines) {
  NO_UNROLL for (long j = first; j < min(first + STRIP, tile.columns); ++j) {
    const Matrix column = Block(tile, 0, j, tile.rows, 1);
    Range rest = StoredRows(WithoutOwnDiagonal(column), 0);
    if (whole.begin < whole.end) {
      rest = rest.begin < whole.begin ? (Range){rest.begin, whole.begin}
                                      : (Range){whole.end, rest.end};
    }
    const Value factor = DOWN ? ValueAt(x_at_columns, j) : ZERO;
    Value total = ZERO;
    AddColumns(column, 1, rest, &factor, &lines->x_at_rows, &lines->down,
               &total);

    const long i = -column.structure.shift;
    if (HasOwnDiagonal(column) && i >= 0 && i < column.rows) {
      const Value diagonal = At(column, i, 0);
      if (DOWN) AddValue(&lines->down, i, Scale(diagonal, factor));
      if (!DOWN) total += Scale(diagonal, ValueIn(&lines->x_at_rows, i));
    }
    if (ACROSS) AddValue(&lines->across, j, total);
  }
}

// Two lines of each long column start the core's own prefetcher early.
INLINE void PrefetchStrip(Matrix tile, long first, Range rows) {
  if (rows.end - rows.begin < 32 * (long)CACHE_LINE) return;
  NO_UNROLL for (long j = first; j < first + STRIP; ++j) {
    PREFETCH(Address(tile, rows.begin, j));
    PREFETCH(Address(tile, rows.begin, j) + CACHE_LINE);
  }
}

// The `rows` of STRIP columns that lie `spacing` apart, from `first` on.
INLINE void AddStrip(Matrix tile, Strided x_at_columns, long first,
                     long spacing, Range rows, Lines* lines) {
  Matrix strip = Block(tile, 0, first, tile.rows, STRIP);
  strip.column_stride *= spacing;
  Value factors[STRIP], totals[STRIP];
  UNROLL for (int j = 0; j < STRIP; ++j) {
    factors[j] = DOWN ? ValueAt(x_at_columns, first + j * spacing) : ZERO;
    totals[j] = ZERO;
  }
  AddColumns(strip, STRIP, rows, factors, &lines->x_at_rows, &lines->down,
             totals);
  UNROLL for (int j = 0; j < STRIP; ++j) {
    if (ACROSS) SetValue(&lines->across, first + j * spacing, totals[j]);
  }
}

// A core's prefetcher follows one stream in each page, and needs a run-up. So
// if columns follow each other in memory, a strip takes them from far apart,
// and each of its streams goes on where it was in the last strip.
INLINE long SpacingOf(Matrix tile, bool is_general) {
  const bool has_gaps = tile.column_stride > tile.rows + (long)CACHE_LINE;
  return is_general && tile.column_growth == 0 && !has_gaps
             ? max(1L, tile.columns / STRIP)
             : 1;
}

INLINE void AddTile(Matrix tile, Strided x_at_columns, Lines* lines) {
  const Matrix off_diagonal = WithoutOwnDiagonal(tile);
  const bool is_general = IsPlain(off_diagonal);
  const Range columns = StoredColumns(tile);
  const long spacing = SpacingOf(tile, is_general);
  NO_UNROLL for (long first = columns.begin; first < columns.end;
                 first += STRIP) {
    Range whole = {0, 0};
    if (first + STRIP <= tile.columns) {
      whole.end = tile.rows;
      if (!is_general) {
        whole = (Range){StoredRows(off_diagonal, first + STRIP - 1).begin,
                        StoredRows(off_diagonal, first).end};
      }
      if (spacing == 1) PrefetchStrip(tile, first + STRIP, whole);
      AddStrip(tile, x_at_columns, spacing == 1 ? first : first / STRIP,
               spacing, whole, lines);
    }
    if (whole.end - whole.begin < tile.rows) {
      AddEdges(tile, x_at_columns, first, whole, lines);
    }
  }
}

INLINE void StoreLine(global uchar* output, MatvecLayout layout, Value alpha,
                      Value beta, long split, long first, long count,
                      const Line* sums) {
  if (layout.partials < 0) {
    const Strided y = OpenVector((global Element*)output, layout.y);
    UpdateFromLine(Place(y, first), y.stride, count, (Epilogue){alpha, beta},
                   sums);
    return;
  }
  NO_UNROLL for (long i = 0; i < count; ++i) {
    StoreSum(output, layout, alpha, beta, split, first + i, ValueIn(sums, i));
  }
}

// A tile has read all of its x before it stores a result that might be there.
OUTLINED void RunTile(MATVEC_PARAMETERS, uint number) {
  Lines lines ALIGNED(128);
  const Matrix s = OpenMatrix(a_buffer, layout.a, 0, 0);
  const Strided x = OpenVector(x_buffer, layout.x);
  const uint row_tile = number % (uint)layout.row_tiles;
  const uint column_tile = number / (uint)layout.row_tiles;
  const long row = row_tile * layout.tile_rows;
  const long column = column_tile * layout.tile_columns;
  const Matrix tile =
      Block(s, row, column, layout.tile_rows, layout.tile_columns);
  if (DOWN) ClearLine(&lines.down, tile.rows);
  if (ACROSS) {
    ClearLine(&lines.across, tile.columns);
    ReadLine(Slice(x, row, tile.rows), &lines.x_at_rows);
  }
  AddTile(tile, Slice(x, column, tile.columns), &lines);
  if (DOWN) {
    StoreLine(output, layout, alpha, beta, column_tile, row, tile.rows,
              &lines.down);
  }
  if (ACROSS) {
    StoreLine(output, layout, alpha, beta, layout.first_across_split + row_tile,
              column, tile.columns, &lines.across);
  }
}

kernel GROUP_SIZE(1) void MatvecCpu(MATVEC_PARAMETERS) {
  const uint tiles =
      layout.row_tiles * CEIL_DIV(layout.a.columns, layout.tile_columns);
  FOR_EACH_PAIRED_TASK (number, tiles) {
    RunTile(a_buffer, x_buffer, output, layout, alpha, beta, number);
  }
}
