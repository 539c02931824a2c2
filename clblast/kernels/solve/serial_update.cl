// Takes a block of known rows of X out of a block of later equations, on a CPU.
// This is nearly all the work of a tall triangle. X's vectors run along its
// rows, so the factors are used one at a time and need no transposing.

// Of a block. It is a multiple of every tile's height, and of a cache line.
#define SIDE 48
// One Line holds all of a block's factors.
#define ROWS (SIDE * SIDE)

#include "clblast/kernels/common/cpu_edge.cl"
#include "clblast/kernels/common/cpu_line.cl"
#include "clblast/kernels/common/matrix.cl"

// A vector from each row of X that belongs to a block.
typedef struct {
  Vector at[SIDE];
} Column;

// The copy lies as the block does, but without the long strides that would
// crowd into a few sets of the cache.
INLINE void CopyLines(Matrix lines, Line* copy) {
  const bool conjugates = Has(lines, kConjugated);
  NO_UNROLL for (long j = 0; j < lines.columns; ++j) {
    const global Element* line = Address(lines, 0, j);
    UNROLL for (int i = 0; i < SIDE; i += LANES) {
      const Vector run = lines.rows == SIDE
                             ? LoadVector(line + i)
                             : LoadFirst(line + i, lines.rows - i);
      SetVector(copy, j * SIDE + i, VectorConjugateIf(conjugates, run));
    }
  }
}

// A tile's sums fill three quarters of the vector registers. With one vector in
// a row, it takes more rows to hide the latency of a multiply-add.
#define MAX_TILE_ROWS 8
#define TILE_ROWS(vectors) ((vectors)*PARTS == 1 ? MAX_TILE_ROWS : 6)

// Runs `statement` for each row r and vector v of a tile.
#define FOR_TILE(vectors, statement)                         \
  UNROLL for (int e = 0; e < MAX_TILE_ROWS * VECTORS; ++e) { \
    const int r = e / VECTORS, v = e % VECTORS;              \
    if (r < TILE_ROWS(vectors) && v < (vectors)) statement;  \
  }

// Each part goes straight from memory to every lane.
INLINE Vector Negated(const Line* factors, long i) {
  Vector factor;
  UNROLL for (int part = 0; part < PARTS; ++part) {
    factor.part[part] = -(Lanes)factors->at[part][i];
  }
  return factor;
}

INLINE void SubtractTerms(const Line* factors, bool by_columns, long row,
                          Range terms, int vectors, const Column* known,
                          Vector sums[MAX_TILE_ROWS][VECTORS]) {
  const long down = by_columns ? 1 : SIDE, across = by_columns ? SIDE : 1;
#pragma unroll 2
  for (long j = terms.begin; j < terms.end; ++j) {
    FOR_TILE(vectors,
             sums[r][v] = VectorMultiplyAdd(
                 known[v].at[j],
                 Negated(factors, (row + r) * down + j * across), sums[r][v]));
  }
}

// For `vectors` vectors of each row. With `prefetches`, each tile asks for as
// much of the next block in memory as it uses of this one.
INLINE void UpdateTiles(Matrix lines, const Line* factors, bool by_columns,
                        bool prefetches, int vectors, const Column* known,
                        Column* later) {
  const long terms = by_columns ? lines.columns : lines.rows;
  const long run = prefetches ? CACHE_LINE : SIDE;
  NO_UNROLL for (long row = 0; row < SIDE; row += TILE_ROWS(vectors)) {
    Vector sums[MAX_TILE_ROWS][VECTORS];
    FOR_TILE(vectors, sums[r][v] = later[v].at[row + r]);
    NO_UNROLL for (long j = 0; j < terms; j += run) {
      UNROLL for (int r = 0; r < TILE_ROWS(vectors); ++r) {
        if (!prefetches) continue;
        PREFETCH_FOR_LATER(Address(lines, SIDE + j + CACHE_LINE - 1, row + r));
      }
      SubtractTerms(factors, by_columns, row, (Range){j, min(j + run, terms)},
                    vectors, known, sums);
    }
    FOR_TILE(vectors, later[v].at[row + r] = sums[r][v]);
  }
}

// later -= block * known, for the first `width` vectors of their rows. The
// block has SIDE rows.
OUTLINED void UpdateBlock(const Matrix* block, int width, const Column* known,
                          Column* later) {
  const bool by_columns = block->row_stride == 1;
  const Matrix lines = by_columns ? *block : Transposed(*block);
  Line factors ALIGNED(128);
  CopyLines(lines, &factors);
  NO_UNROLL for (int v = 0; v < width; v += VECTORS) {
    // There is a copy of the code for each layout and each width of a tile.
    UNROLL for (int copy = 0; copy < 2 * VECTORS; ++copy) {
      const int vectors = copy / 2 + 1;
      if (copy % 2 != by_columns || vectors != min(width - v, VECTORS))
        continue;
      UpdateTiles(lines, &factors, copy % 2, /*prefetches=*/v == 0, vectors,
                  known + v, later + v);
    }
  }
}
