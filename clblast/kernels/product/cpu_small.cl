// GEMM on a CPU for products too small to pay for packing: it reads general
// operands where they are. A tile has HEIGHT x WIDTH accumulators, each of
// which is a vector register.
//
// ALONG_K  0 if A's columns lie in memory: an accumulator has LANES rows of C.
//          1 if A's rows and B's columns do: it has one element's terms, spread
//          over its lanes.

#define CPU 1
#define TILE_ROWS (ALONG_K ? HEIGHT : HEIGHT * LANES)
// The vectors in a column of a tile of C.
#define TILE_VECTORS (ALONG_K ? 1 : HEIGHT)

#include "clblast/kernels/common/cpu_edge.cl"
#include "clblast/kernels/common/matrix.cl"

// The twin of SmallLayout in cpu_small.cc, which explains it.
typedef struct {
  int offset;
  int row_stride;
  int column_stride;
} Placement;

typedef struct {
  Placement a;
  Placement b;
  Placement c;
  int m;
  int n;
  int k;
  int conjugates_a;
  int conjugates_b;
  int group_rows;
  int group_columns;
} SmallLayout;

typedef struct {
  Matrix a;
  Matrix b;
  Matrix c;
  Epilogue epilogue;
} Product;

// Of all the tiles in one part of C. There is a copy of the code for each value
// of the last two, which are the sizes in accumulators.
typedef struct {
  int rows;
  int columns;
  int vectors;
  int width;
} TileSize;

INLINE int RowsInVector(TileSize size, int vector) {
  return vector + 1 < size.vectors ? LANES : size.rows - vector * LANES;
}

// Lines that a tile lacks repeat its last, and are never stored.
INLINE long Line(int line, int lines) { return min(line, lines - 1); }

// Along k, the lanes past the end are added to the others.
INLINE Vector LoadRun(Matrix m, long offset, int count) {
  const Real filler = ALONG_K ? 0 : RealPart(SPARE);
  return VectorConjugateIf(Has(m, kConjugated),
                           LoadFirstOr(m.data + offset, count, filler));
}

#if ALONG_K

INLINE void AddRun(Product p, TileSize size, long first, int count,
                   Vector accumulators[WIDTH][HEIGHT]) {
  Vector factors[WIDTH];
  UNROLL for (int j = 0; j < WIDTH; ++j) {
    if (j >= size.width) continue;
    factors[j] =
        LoadRun(p.b, first + Line(j, size.columns) * p.b.column_stride, count);
  }
  UNROLL for (int i = 0; i < HEIGHT; ++i) {
    const Vector terms =
        LoadRun(p.a, first + Line(i, size.rows) * p.a.row_stride, count);
    UNROLL for (int j = 0; j < WIDTH; ++j) {
      if (j >= size.width) continue;
      accumulators[j][i] =
          VectorMultiplyAdd(terms, factors[j], accumulators[j][i]);
    }
  }
}

// Leaves the totals of a column in the first lanes of its first accumulator.
INLINE void AddTerms(Product p, TileSize size,
                     Vector accumulators[WIDTH][HEIGHT]) {
  const long last = (p.a.columns - 1) & -LANES;
  NO_UNROLL for (long first = 0; first < last; first += LANES) {
    AddRun(p, size, first, LANES, accumulators);
  }
  AddRun(p, size, last, p.a.columns - last, accumulators);
  UNROLL for (int j = 0; j < WIDTH; ++j) {
    if (j < size.width) SumEach(accumulators[j], HEIGHT);
  }
}

#else

INLINE void AddTerms(Product p, TileSize size,
                     Vector accumulators[WIDTH][HEIGHT]) {
  NO_UNROLL for (int left = p.a.columns; left > 0; --left) {
    Vector terms[HEIGHT];
    UNROLL for (int i = 0; i < HEIGHT; ++i) {
      if (i >= size.vectors) continue;
      terms[i] = LoadRun(p.a, i * LANES, RowsInVector(size, i));
    }
    UNROLL for (int j = 0; j < WIDTH; ++j) {
      if (j >= size.width) continue;
      const Vector factor = Broadcast(PlainAt(p.b, 0, Line(j, size.columns)));
      UNROLL for (int i = 0; i < HEIGHT; ++i) {
        if (i >= size.vectors) continue;
        accumulators[j][i] =
            VectorMultiplyAdd(terms[i], factor, accumulators[j][i]);
      }
    }
    p.a.data += p.a.column_stride;
    p.b.data += p.b.row_stride;
  }
}

#endif

// Into a C whose rows are not neighbours.
OUTLINED void Scatter(global Element* c, long row_stride, long column_stride,
                      int rows, int columns, Epilogue epilogue,
                      const Vector copy[WIDTH][TILE_VECTORS]) {
  NO_UNROLL for (uint i = 0; i < rows; ++i, c += row_stride) {
    UNROLL for (int j = 0; j < WIDTH; ++j) {
      if (j >= columns) break;
      Update(c + j * column_stride, epilogue,
             LaneOf(&copy[j][i / LANES], i % LANES));
    }
  }
}

INLINE void MultiplyTile(Product p, TileSize size) {
  Vector accumulators[WIDTH][HEIGHT];
  UNROLL for (int e = 0; e < WIDTH * HEIGHT; ++e) {
    accumulators[e / HEIGHT][e % HEIGHT] = Broadcast(ZERO);
  }
  AddTerms(p, size, accumulators);
  if (p.c.row_stride == 1) {
    UNROLL for (int e = 0; e < WIDTH * TILE_VECTORS; ++e) {
      const int i = e % TILE_VECTORS, j = e / TILE_VECTORS;
      if (i >= size.vectors || j >= size.width) continue;
      if (i == 0 && j > 0 && j >= size.columns) break;
      UpdateFirst(p.c.data + j * p.c.column_stride + i * LANES,
                  RowsInVector(size, i), p.epilogue, accumulators[j][i]);
    }
    return;
  }
  Vector copy[WIDTH][TILE_VECTORS];
  UNROLL for (int e = 0; e < WIDTH * TILE_VECTORS; ++e) {
    const int i = e % TILE_VECTORS, j = e / TILE_VECTORS;
    if (i >= size.vectors || j >= size.width) continue;
    copy[j][i] = accumulators[j][i];
  }
  Scatter(p.c.data, p.c.row_stride, p.c.column_stride, size.rows, size.columns,
          p.epilogue, copy);
}

INLINE Product PartOf(Product p, long row, long column, long rows,
                      long columns) {
  p.a = Block(p.a, row, 0, rows, p.a.columns);
  p.b = Block(p.b, 0, column, p.b.rows, columns);
  p.c = Block(p.c, row, column, rows, columns);
  return p;
}

INLINE void MultiplyTiles(Product p, TileSize size) {
  NO_UNROLL for (long column = 0; column < p.c.columns; column += WIDTH) {
    NO_UNROLL for (long row = 0; row < p.c.rows; row += TILE_ROWS) {
      MultiplyTile(PartOf(p, row, column, TILE_ROWS, WIDTH), size);
    }
  }
}

INLINE void MultiplyTilesOfHeight(const Product* part, int rows, int vectors) {
  const int columns = min(part->c.columns, (long)WIDTH);
  const int narrow = CEIL_DIV(WIDTH, 2);
  if (columns == 1) {
    MultiplyTiles(*part, (TileSize){rows, 1, vectors, 1});
  } else if (columns <= narrow) {
    MultiplyTiles(*part, (TileSize){rows, columns, vectors, narrow});
  } else {
    MultiplyTiles(*part, (TileSize){rows, columns, vectors, WIDTH});
  }
}

// A part of C whose tiles are all of one size.
OUTLINED void MultiplyPart(const Product* part) {
  const int rows = min(part->c.rows, (long)TILE_ROWS);
  // Only AVX-512's masks are free, so elsewhere whole tiles do without.
  if (!ALONG_K && VECTOR_BITS < 512 && rows == TILE_ROWS) {
    MultiplyTilesOfHeight(part, TILE_ROWS, TILE_VECTORS);
    return;
  }
  UNROLL for (int vectors = 1; vectors <= TILE_VECTORS; ++vectors) {
    if (vectors != CEIL_DIV(rows, LANES)) continue;
    MultiplyTilesOfHeight(part, rows, vectors);
  }
}

INLINE Matrix Place(global Element* buffer, Placement placement, int rows,
                    int columns, bool is_conjugated) {
  Matrix m = {buffer + placement.offset, rows, columns, placement.row_stride,
              placement.column_stride};
  m.structure.flags = is_conjugated ? kConjugated : 0;
  return m;
}

kernel GROUP_SIZE(1) void GemmCpuDirect(global Element* a, global Element* b,
                                        global Element* c, int16 packed_layout,
                                        ValuePair factors) {
  if (IsRehearsal()) return;
  const union {
    int16 packed;
    SmallLayout layout;
  } both = {packed_layout};
  const SmallLayout l = both.layout;
  const Product whole = {Place(a, l.a, l.m, l.k, l.conjugates_a),
                         Place(b, l.b, l.k, l.n, l.conjugates_b),
                         Place(c, l.c, l.m, l.n, false),
                         {factors.lo, factors.hi}};
  const long group = get_group_id(0);
  const bool shares_rows = l.group_rows < l.m;
  const Product p = PartOf(whole, shares_rows ? group * l.group_rows : 0,
                           shares_rows ? 0 : group * l.group_columns,
                           l.group_rows, l.group_columns);
  // The whole tiles, and then those along each edge.
  const long rows = p.c.rows / TILE_ROWS * TILE_ROWS;
  const long columns = p.c.columns / WIDTH * WIDTH;
  NO_UNROLL for (int edges = 0; edges < 4; ++edges) {
    const bool is_low = edges & 1, is_right = edges & 2;
    const Product part =
        PartOf(p, is_low ? rows : 0, is_right ? columns : 0,
               is_low ? TILE_ROWS : rows, is_right ? WIDTH : columns);
    if (part.c.rows > 0 && part.c.columns > 0) MultiplyPart(&part);
  }
}
