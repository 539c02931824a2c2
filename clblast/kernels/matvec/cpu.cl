// A dense or packed matrix times a vector on a CPU. A work-group of one
// work-item reads a tile of at most ROWS rows once, STRIP columns at a time. A
// symmetric matrix takes both DOWN and ACROSS. Each tile's sums are a split of
// the result.

#define SUPPORTS_PACKED 1
#define CPU 1

#include "clblast/kernels/common/cpu_columns.cl"
#include "clblast/kernels/common/task_queue.cl"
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
// and each of its streams goes on where it was in the last strip. Returns the
// columns that it has added.
INLINE long AddSpacedStrips(Matrix tile, Strided x_at_columns, Lines* lines) {
  const long strips = tile.columns / STRIP;
  NO_UNROLL for (long first = 0; first < strips; ++first) {
    AddStrip(tile, x_at_columns, first, strips, (Range){0, tile.rows}, lines);
  }
  return strips * STRIP;
}

INLINE void AddTile(Matrix tile, Strided x_at_columns, Lines* lines) {
  const Matrix off_diagonal = WithoutOwnDiagonal(tile);
  const bool is_general = IsPlain(off_diagonal);
  Range columns = StoredColumns(tile);
  if (is_general && tile.column_growth == 0 &&
      tile.column_stride <= tile.rows + (long)CACHE_LINE) {
    columns.begin = AddSpacedStrips(tile, x_at_columns, lines);
  }
  NO_UNROLL for (long first = columns.begin; first < columns.end;
                 first += STRIP) {
    Range whole = {0, 0};
    if (first + STRIP <= tile.columns) {
      whole.end = tile.rows;
      if (!is_general) {
        whole = (Range){StoredRows(off_diagonal, first + STRIP - 1).begin,
                        StoredRows(off_diagonal, first).end};
      }
      PrefetchStrip(tile, first + STRIP, whole);
      AddStrip(tile, x_at_columns, first, 1, whole, lines);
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
OUTLINED void RunPiece(MATVEC_PARAMETERS, Piece piece) {
  Lines lines ALIGNED(128);
  const Matrix s = OpenMatrix(a_buffer, layout.a, 0, 0);
  const Strided x = OpenVector(x_buffer, layout.x);
  const uint row_tile = piece.task % (uint)layout.row_tiles;
  const uint column_tile = piece.task / (uint)layout.row_tiles;
  long row = row_tile * layout.tile_rows;
  long column = column_tile * layout.tile_columns;
  Matrix tile = Block(s, row, column, layout.tile_rows, layout.tile_columns);
  // A cut between results makes no more splits.
  const Range results = PartOfLines(DOWN ? tile.rows : tile.columns, 16,
                                    piece.index, piece.count);
  const long size = results.end - results.begin;
  if (size == 0) return;
  tile = DOWN ? Block(tile, results.begin, 0, size, tile.columns)
              : Block(tile, 0, results.begin, tile.rows, size);
  row += DOWN ? results.begin : 0;
  column += DOWN ? 0 : results.begin;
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

kernel GROUP_SIZE(1) void MatvecCpu(MATVEC_PARAMETERS, QUEUE_PARAMETERS) {
  FOR_EACH_PIECE (piece) {
    // A triangle's longest tasks go first, so that the last to end are short.
    if (layout.a.structure.lower == 0) {
      piece.task = queue.tasks - 1 - piece.task;
    }
    RunPiece(a_buffer, x_buffer, output, layout, alpha, beta, piece);
  }
}
