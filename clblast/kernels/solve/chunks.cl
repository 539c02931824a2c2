// Reads the factors that a work-group's WORK_ITEMS equations have for a chunk
// of CHUNK unknowns. Every CHUNK work-items read a square of them. So that
// neighbours read neighbouring addresses, each takes either one equation's,
// from the last unknown back, or else one unknown's. Both ways, its next factor
// is one further from the diagonal.

#include "clblast/kernels/solve/triangle.cl"

// A chunk's factors in local memory, by equation. Padding after each equation,
// and for floats after each square, spreads them over the banks.
#define SLAB_LINE (CHUNK + 16 / sizeof(Value))
#define SQUARE_SIZE (CHUNK * (SLAB_LINE + 4 / sizeof(Value)))
#define SLAB_SIZE (WORK_ITEMS / CHUNK * SQUARE_SIZE)

// Those of the square that has this equation.
INLINE local Value* SquareAt(local Value* slab, uint equation) {
  return slab + equation / CHUNK * SQUARE_SIZE;
}

INLINE local Value* OwnLine(local Value* slab) {
  return SquareAt(slab, LocalId()) + LocalId() % CHUNK * SLAB_LINE;
}

typedef struct {
  // From this work-item's first factor on, for the chunk at the segment's
  // start.
  Matrix matrix;
  int distance;  // That factor's, from the diagonal.
  int count;     // Its factors that are in some equation.
  int band;
  int has_equation;  // And not an unknown.
} Reader;

INLINE bool IsByColumns(Matrix a) {
  return a.row_stride == 1 && a.row_growth == 0;
}

// For `count` equations, from the segment's number `first` on.
INLINE Reader OpenReader(Matrix a, long segment, int first, int count) {
  const bool has_equation = IsByColumns(a);
  const int id = LocalId(), place = LocalId() % CHUNK;
  const int row = has_equation ? id : id - place;
  const int column = has_equation ? CHUNK - 1 : place;
  const Reader reader = {
      Block(AsLower(a), segment + first + row, segment + column, 1, 1),
      first + row - column,
      has_equation && row < count ? CHUNK : clamp(count - row, 0, CHUNK),
      min(Band(a), (long)INT_MAX / 2), has_equation};
  return reader;
}

// Which of this work-item's factors are stored, of the chunk from the segment's
// unknown number `chunk` on: those from x up to y.
INLINE int2 StoredFactors(Reader reader, int chunk) {
  const int distance = reader.distance - chunk;
  return (int2)(1 - distance, min(reader.band + 1 - distance, reader.count));
}

// Whether all are, and evenly spaced.
INLINE bool IsWhole(Reader reader, int chunk) {
  const int2 stored = StoredFactors(reader, chunk);
  return stored.x <= 0 && stored.y == CHUNK && reader.matrix.row_growth == 0 &&
         reader.matrix.column_growth == 0;
}

// Starts to load such factors.
INLINE void FetchWhole(Reader reader, int chunk, Value* factors) {
  const Matrix m = reader.matrix;
  const long stride = reader.has_equation ? -m.column_stride : m.row_stride;
  const global Element* from = m.data + chunk * m.column_stride;
  UNROLL for (int i = 0; i < CHUNK; ++i) {
    factors[i] = Load(from);
    from += stride;
  }
}

// Starts to load any. Zeros stand in for those that are not stored.
INLINE void FetchAny(Reader reader, int chunk, Value* factors) {
  const int2 stored = StoredFactors(reader, chunk);
  const Matrix m = Block(reader.matrix, 0, chunk, 1, 1);
  const long growth = reader.has_equation ? m.column_growth : m.row_growth;
  long stride = reader.has_equation ? growth - m.column_stride : m.row_stride;
  const global Element* from = m.data;
  UNROLL for (int i = 0; i < CHUNK; ++i) {
    factors[i] = i >= stored.x && i < stored.y ? Load(from) : ZERO;
    from += stride;
    stride += growth;
  }
}

// Puts values where the factors that this work-item reads belong.
INLINE void Share(Reader reader, const Value* values, local Value* slab) {
  if (reader.has_equation) {
    UNROLL for (int j = 0; j < CHUNK; ++j) {
      OwnLine(slab)[j] = values[CHUNK - 1 - j];
    }
  } else {
    local Value* to = SquareAt(slab, LocalId()) + LocalId() % CHUNK;
    UNROLL for (int i = 0; i < CHUNK; ++i) to[i * SLAB_LINE] = values[i];
  }
}
