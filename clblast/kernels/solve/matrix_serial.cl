// Solves a triangle of at most BLOCK unknowns for many right-hand sides on a
// CPU. An item takes a strip of B at a time, with VECTORS vectors for each row,
// and finds ROWS rows at a time in its registers.

#define CPU 1

#include "clblast/kernels/common/strided.cl"
#include "clblast/kernels/solve/triangle.cl"

#define ROWS 4
#define STRIP (VECTORS * LANES)

// Smith's method, as in Divide().
INLINE Vector VectorDivide(Vector a, Value b) {
#if COMPLEX
  if (fabs(b.x) < fabs(b.y)) {
    a = (Vector){{a.part[1], -a.part[0]}};
    b = (Value)(b.y, -b.x);
  }
  if (b.y != 0) {
    const Real ratio = b.y / b.x;
    a = (Vector){
        {a.part[0] + a.part[1] * ratio, a.part[1] - a.part[0] * ratio}};
    b.x += b.y * ratio;
  }
#endif
  UNROLL for (int part = 0; part < PARTS; ++part) a.part[part] /= RealPart(b);
  return a;
}

// factors[i][j] belongs to the unknown that is found j-th, in the equation that
// finds the i-th. The identity pads `a` to the size of `padded`.
INLINE void StageFactors(Matrix a, Matrix padded,
                         Value factors[BLOCK][BLOCK + 1]) {
  const bool by_columns = a.row_stride == 1;
  const int size = padded.rows;
  NO_UNROLL for (int line = 0; line < size; ++line) {
    const int end = by_columns ? size : line + 1;
    NO_UNROLL for (int place = by_columns ? line : 0; place < end; ++place) {
      const int i = by_columns ? place : line;
      const int j = by_columns ? line : place;
      const long row = Unknown(padded, i);
      const long column = Unknown(padded, j);
      const bool is_stored =
          max(row, column) < a.rows && !(i == j && Has(a, kUnitDiagonal));
      factors[i][j] = is_stored ? PlainAt(a, row, column) : FromReal(i == j);
    }
  }
}

// What x[v][i] is read from and written to. From a column-major B it takes a
// part of a column, and each square is then transposed.
INLINE Strided LineOf(Matrix strip, int v, int i) {
  const bool by_columns = strip.row_stride == 1;
  const Matrix stored = by_columns ? strip : Transposed(strip);
  const int place = by_columns ? i / LANES * LANES : v * LANES;
  const int line = by_columns ? v * LANES + i % LANES : i;
  const Strided run = {Address(stored, place, line),
                       line < stored.columns ? stored.rows - place : 0, 1,
                       false};
  return run;
}

INLINE void Substitute(Matrix padded, Value factors[BLOCK][BLOCK + 1],
                       Vector x[VECTORS][BLOCK]) {
  NO_UNROLL for (int i = 0; i < padded.rows; i += ROWS) {
    Vector sums[ROWS][VECTORS];
    UNROLL for (int e = 0; e < ROWS * VECTORS; ++e) {
      sums[e / VECTORS][e % VECTORS] =
          x[e % VECTORS][Unknown(padded, i + e / VECTORS)];
    }
    NO_UNROLL for (int j = 0; j < i; ++j) {
      UNROLL for (int e = 0; e < ROWS * VECTORS; ++e) {
        Vector* sum = &sums[e / VECTORS][e % VECTORS];
        *sum = VectorMultiplyAdd(x[e % VECTORS][Unknown(padded, j)],
                                 Broadcast(-factors[i + e / VECTORS][j]), *sum);
      }
    }
    UNROLL for (int e = 0; e < ROWS * VECTORS; ++e) {
      const int r = e / VECTORS;
      const int v = e % VECTORS;
      UNROLL for (int q = 0; q < ROWS; ++q) {
        if (q >= r) continue;
        sums[r][v] = VectorMultiplyAdd(
            sums[q][v], Broadcast(-factors[i + r][i + q]), sums[r][v]);
      }
      sums[r][v] = VectorDivide(sums[r][v], factors[i + r][i + r]);
      x[v][Unknown(padded, i + r)] = sums[r][v];
    }
  }
}

kernel GROUP_SIZE(1) void SolveMatrixSerially(
    global Element* a_buffer, MatrixLayout a_layout, global Element* b_buffer,
    MatrixLayout b_layout, long columns_per_group, Value alpha) {
  Value factors[BLOCK][BLOCK + 1];
  Vector x[VECTORS][BLOCK];
  if (get_work_dim() == 2) return;  // A rehearsal.
  const Matrix a = OpenMatrix(a_buffer, a_layout, 0, 0);
  const Matrix b =
      Block(OpenMatrix(b_buffer, b_layout, 0, 0), 0,
            get_group_id(0) * columns_per_group, a.rows, columns_per_group);
  Matrix padded = a;
  padded.rows = CEIL_DIV(a.rows, ROWS) * ROWS;
  StageFactors(a, padded, factors);

  const int squares = CEIL_DIV(padded.rows, LANES);
  NO_UNROLL for (long column = 0; column < b.columns; column += STRIP) {
    const Matrix strip = Block(b, 0, column, b.rows, STRIP);
    // In and out share their code, which shortens the first call.
    NO_UNROLL for (int is_out = 0; is_out < 2; ++is_out) {
      if (is_out) Substitute(padded, factors, x);
      NO_UNROLL for (int e = 0; e < VECTORS * squares; ++e) {
        const int v = e / squares;
        const int first = e % squares * LANES;
        NO_UNROLL for (int i = first; !is_out && i < first + LANES; ++i) {
          const Strided line = LineOf(strip, v, i);
          x[v][i] = VectorScale(alpha, Read(line, 0));
        }
        if (strip.row_stride == 1) TransposeSquare(x[v] + first);
        NO_UNROLL for (int i = first; is_out && i < first + LANES; ++i) {
          Write(LineOf(strip, v, i), 0, x[v][i]);
        }
      }
    }
  }
}
