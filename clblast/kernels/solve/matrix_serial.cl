// Solves a triangle of at most BLOCK unknowns for many right-hand sides on a
// CPU. A work-item copies a few columns of B at a time, with a few vectors for
// each row, and goes through the triangle in square blocks. In those on the
// diagonal it finds BATCH rows of VECTORS vectors at a time in its registers.
//
// WIDTH  the vectors in a row of the copy

#define CPU 1

#include "clblast/kernels/common/cpu_divisor.cl"
#include "clblast/kernels/common/share.cl"
#include "clblast/kernels/common/task_queue.cl"
#include "clblast/kernels/solve/serial_update.cl"
#include "clblast/kernels/solve/triangle.cl"

#define BLOCKS CEIL_DIV(BLOCK, SIDE)
#define BATCH 4

INLINE void DivideRow(Vector row[VECTORS], Value b) {
  const Divisor divisor = MakeDivisor(b);
  UNROLL for (int v = 0; v < VECTORS; ++v) row[v] =
      VectorDivide(row[v], divisor);
}

// Finds the unknowns in place of `x`, which is in the order of a's rows.
INLINE void Substitute(Matrix a, Column* x) {
  const int last = a.rows - 1;
  NO_UNROLL for (int step = 0; step <= last; step += BATCH) {
    // Past the end, the last row is repeated to no effect.
    long rows[BATCH];
    Vector sums[BATCH][VECTORS];
    UNROLL for (int r = 0; r < BATCH; ++r) {
      rows[r] = Unknown(a, min(step + r, last));
      UNROLL for (int v = 0; v < VECTORS; ++v) {
        sums[r][v] = x[v].at[rows[r]];
      }
    }
    const long direction = IsLower(a) ? 1 : -1;
    NO_UNROLL for (long j = Unknown(a, 0); j != rows[0]; j += direction) {
      UNROLL for (int e = 0; e < BATCH * VECTORS; ++e) {
        const int r = e / VECTORS, v = e % VECTORS;
        sums[r][v] = VectorMultiplyAdd(
            x[v].at[j], Broadcast(-PlainAt(a, rows[r], j)), sums[r][v]);
      }
    }
    UNROLL for (int r = 0; r < BATCH; ++r) {
      if (step + r > last) continue;
      UNROLL for (int q = 0; q < BATCH; ++q) {
        if (q >= r) continue;
        const Vector factor = Broadcast(-PlainAt(a, rows[r], rows[q]));
        UNROLL for (int v = 0; v < VECTORS; ++v) {
          sums[r][v] = VectorMultiplyAdd(sums[q][v], factor, sums[r][v]);
        }
      }
      if (!Has(a, kUnitDiagonal)) {
        DivideRow(sums[r], PlainAt(a, rows[r], rows[r]));
      }
      UNROLL for (int v = 0; v < VECTORS; ++v) x[v].at[rows[r]] = sums[r][v];
    }
  }
}

// Moves a square of B, of up to LANES rows and columns, into a vector for each
// row, or out. The two ways share their code, which shortens the first call.
INLINE void MoveSquare(Matrix square, bool is_out, Vector* x) {
  const bool by_columns = square.row_stride == 1;
  const Matrix lines = by_columns ? square : Transposed(square);
  const bool is_whole = lines.rows == LANES && lines.columns == LANES;
  Vector held[LANES];
  if (is_out || !is_whole) {
    NO_UNROLL for (long j = 0; !is_out && j < LANES; ++j) {
      x[j] = j < lines.columns ? LoadFirst(Address(lines, 0, j), lines.rows)
                               : Broadcast(SPARE);
    }
    UNROLL for (int j = 0; j < LANES; ++j) held[j] = x[j];
  } else {
    UNROLL for (int j = 0; j < LANES; ++j) {
      held[j] = LoadVector(Address(lines, 0, j));
    }
  }
  if (by_columns) TransposeSquare(held);
  if (is_out && is_whole) {
    UNROLL for (int j = 0; j < LANES; ++j) {
      StoreVector(Address(lines, 0, j), held[j]);
    }
    return;
  }
  UNROLL for (int j = 0; j < LANES; ++j) x[j] = held[j];
  NO_UNROLL for (long j = 0; is_out && j < lines.columns; ++j) {
    StoreFirst(Address(lines, 0, j), lines.rows, x[j]);
  }
}

// The rows of a block. Only the one that is solved first may have fewer.
INLINE Range RowsOfBlock(Matrix a, int block) {
  const long lacking = CEIL_DIV(a.rows, SIDE) * SIDE - a.rows;
  const long begin = block * SIDE - (IsLower(a) ? lacking : 0);
  return (Range){max(begin, 0L), min(begin + SIDE, a.rows)};
}

INLINE Matrix BlockAt(Matrix a, int i, int j) {
  const Range rows = RowsOfBlock(a, i), columns = RowsOfBlock(a, j);
  return Block(a, rows.begin, columns.begin, rows.end - rows.begin,
               columns.end - columns.begin);
}

// Before each block on the diagonal comes one line of others, in the order of
// memory: the column whose unknowns were found last, or else its own row.
INLINE void SolveBlocks(Matrix a, int width, Column x[BLOCKS][WIDTH]) {
  const bool by_columns = a.row_stride == 1;
  const int blocks = CEIL_DIV(a.rows, SIDE);
  NO_UNROLL for (int step = 0; step < blocks; ++step) {
    const int own = IsLower(a) ? step : blocks - 1 - step;
    const int line = own + (!by_columns ? 0 : IsLower(a) ? -1 : 1);
    const Range others =
        IsLower(a) == by_columns ? (Range){line + 1, blocks} : (Range){0, line};
    NO_UNROLL for (int k = others.begin; step > 0 && k < others.end; ++k) {
      const int i = by_columns ? k : line, j = by_columns ? line : k;
      const Matrix block = BlockAt(a, i, j);
      UpdateBlock(&block, width, x[j], x[i]);
    }
    NO_UNROLL for (int v = 0; v < width; v += VECTORS) {
      Substitute(BlockAt(a, own, own), x[own] + v);
    }
  }
}

// Between B and the unknowns, which come in times alpha. It follows B's memory:
// down each few columns, or across each few rows.
INLINE void Move(Matrix a, Matrix b, int vectors, Value alpha, bool is_out,
                 Column x[BLOCKS][WIDTH]) {
  const bool scales =
      !is_out && (RealPart(alpha) != 1 || ImaginaryPart(alpha) != 0);
  const int run = b.row_stride == 1 ? 1 : vectors;
  NO_UNROLL for (int first = 0; first < vectors; first += run) {
    NO_UNROLL for (int block = 0; block * SIDE < a.rows; ++block) {
      const Range rows = RowsOfBlock(a, block);
      NO_UNROLL for (long row = rows.begin; row < rows.end; row += LANES) {
        const long height = min(rows.end - row, (long)LANES);
        NO_UNROLL for (int v = first; v < first + run; ++v) {
          Vector* square = x[block][v].at + (row - rows.begin);
          MoveSquare(Block(b, row, v * LANES, height, LANES), is_out, square);
          NO_UNROLL for (int i = 0; scales && i < LANES; ++i) {
            square[i] = VectorScale(alpha, square[i]);
          }
        }
      }
    }
  }
}

OUTLINED void Solve(Matrix a, Matrix b, Value alpha) {
  Column x[BLOCKS][WIDTH] ALIGNED(128);
  NO_UNROLL for (long column = 0; column < b.columns; column += WIDTH * LANES) {
    const Matrix part = Block(b, 0, column, b.rows, WIDTH * LANES);
    const int width = CEIL_DIV(part.columns, LANES);
    NO_UNROLL for (int is_out = 0; is_out < 2; ++is_out) {
      if (is_out) SolveBlocks(a, width, x);
      Move(a, part, CEIL_DIV(width, VECTORS) * VECTORS, alpha, is_out, x);
    }
  }
}

kernel GROUP_SIZE(1) void SolveMatrixSerially(global Element* a_buffer,
                                              MatrixLayout a_layout,
                                              global Element* b_buffer,
                                              MatrixLayout b_layout,
                                              long columns_per_task,
                                              Value alpha, QUEUE_PARAMETERS) {
  if (IsRehearsal()) return;
  FOR_EACH_PIECE (piece) {
    const Share share = ShareOf(b_layout, columns_per_task, piece.task);
    const Matrix b = Block(OpenMatrix(b_buffer, b_layout, 0, share.entry), 0,
                           share.column, b_layout.rows, columns_per_task);
    const Range own = PartOfLines(b.columns, LANES, piece.index, piece.count);
    Solve(OpenMatrix(a_buffer, a_layout, 0, share.entry),
          Block(b, 0, own.begin, b.rows, own.end - own.begin), alpha);
  }
}
